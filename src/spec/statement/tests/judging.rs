//! What a statement says of how outputs are judged.

use super::*;

#[test]
fn the_section_on_output_tells_how_to_judge() {
    let settings =
        |output| spec_of(&page("", ROW, "", "1\n1").replace("Print it.", output)).settings;
    assert_eq!(
        settings("The absolute or relative error must not exceed $10^{-6}$.").tolerance,
        Some(1e-6)
    );
    assert_eq!(
        settings("Your answer must be within 0.001 of ours.").tolerance,
        Some(1e-3)
    );
    assert!(settings("You may print them in either order.").needs_checker);
    assert!(settings("You can print each letter in any case.").ignore_case);
    assert!(settings("If there are several answers, print any of them.").needs_checker);
    assert!(settings("Print the pairs in any order.").needs_checker);
    assert!(settings("Print one such order.").needs_checker);
    assert!(settings("Print it.\n\n## Note\n\nHere `2` would also be accepted.").needs_checker);
    assert!(!settings("Print it in any case: `yEs` would also be accepted.").needs_checker);
    assert!(settings("If there are several paths, output one of them.").needs_checker);
    assert!(settings("Print $k$. The next $k$ lines must hold the moves.").needs_checker);
    assert!(!settings("Print the number of ways to buy them in any order.").needs_checker);
    assert!(
        !spec_of(&page("In a move, choose any two cards.", ROW, "", "1\n1"))
            .settings
            .needs_checker
    );
    let no_answer = |output| settings(output).no_answer;
    assert_eq!(
        no_answer("Print any path, or `NO` if that is impossible.").unwrap(),
        "NO"
    );
    assert_eq!(
        no_answer("If a solution exists, print any. Otherwise print $-1$.").unwrap(),
        "-1"
    );
    assert_eq!(
        no_answer("Print any cover: `NO` for each edge that is left out."),
        None
    );
    assert_eq!(
        no_answer("If there is no way, print `-1`. Otherwise print `1` or `-1`. Print any."),
        None
    );
    assert_eq!(
        no_answer("Print any seating. For each guest print `No` if there is no such seat."),
        None
    );
    assert!(settings("This is an interactive problem.").needs_interactor);
    let plain = settings("If there are several answers, print the smallest modulo $10^9+7$.");
    assert!(!plain.needs_checker && !plain.ignore_case && plain.tolerance.is_none());
}
