//! Making a failing input small.
//!
//! libFuzzer's own minimiser accepts any failure, and so tends to turn a rare fault into a common
//! one. This one is told which failure to keep.

/// What became of a candidate.
pub enum Attempt {
    SameFault,
    Other,
    /// There is no time for more.
    Abandoned,
}

/// Removes ever shorter runs of bytes, then zeroes the rest, while the same fault shows. Zeroes
/// matter because `arbitrary` reads them as the first choice and as the end of a list.
pub fn minimise(mut input: Vec<u8>, mut try_input: impl FnMut(&[u8]) -> Attempt) -> Vec<u8> {
    let mut length = input.len().div_ceil(2).max(1);
    loop {
        let mut end = input.len();
        while end > 0 {
            let start = end.saturating_sub(length);
            let candidate = [&input[..start], &input[end..]].concat();
            match try_input(&candidate) {
                Attempt::SameFault => input = candidate,
                Attempt::Other => {}
                Attempt::Abandoned => return input,
            }
            end = start;
        }
        if length == 1 {
            break;
        }
        length = length.div_ceil(2);
    }
    for index in 0..input.len() {
        let byte = std::mem::take(&mut input[index]);
        if byte == 0 {
            continue;
        }
        match try_input(&input) {
            Attempt::SameFault => {}
            Attempt::Other => input[index] = byte,
            Attempt::Abandoned => {
                input[index] = byte;
                break;
            }
        }
    }
    input
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_the_fault_needs_is_left() {
        let fails = |input: &[u8]| match input.iter().position(|&byte| byte == b'K') {
            Some(king) if input.get(king + 2) == Some(&b'Q') => Attempt::SameFault,
            _ => Attempt::Other,
        };
        assert_eq!(minimise(b"abcdefghiKxQjklmnop".to_vec(), fails), b"K\0Q");
    }

    #[test]
    fn running_out_of_time_leaves_an_input_that_failed() {
        for budget in 0..20 {
            let mut attempts = 0..budget;
            let result = minimise(b"abcKdef".to_vec(), |input| match attempts.next() {
                None => Attempt::Abandoned,
                Some(_) if input.contains(&b'K') => Attempt::SameFault,
                Some(_) => Attempt::Other,
            });
            assert!(result.contains(&b'K'));
        }
    }
}
