# For each case, print at how many places the word p begins in the text s.
version 1
title "Occurrences"
time limit 1s

t cases:
  s
  p

1 <= t <= 10^4
s, p are [a-z]+
|p| <= |s|
sum |s| <= 2*10^5
