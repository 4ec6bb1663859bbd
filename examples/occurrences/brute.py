"""Count the occurrences by looking at every place."""

for _ in range(int(input())):
    text, word = input(), input()
    print(sum(text.startswith(word, start) for start in range(len(text))))
