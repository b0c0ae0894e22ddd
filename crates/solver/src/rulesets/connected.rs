//! Connected sets.

/// The connected sets of `members`, each in increasing order, in the order of their least members.
pub(crate) fn connected<I: IntoIterator<Item = usize>>(
    count: usize,
    is_member: impl Fn(usize) -> bool,
    neighbours: impl Fn(usize) -> I,
) -> Vec<Vec<usize>> {
    let mut unseen: Vec<bool> = (0..count).map(is_member).collect();
    let mut sets = Vec::new();
    for start in 0..count {
        if !std::mem::take(&mut unseen[start]) {
            continue;
        }
        let (mut set, mut next) = (vec![start], 0);
        while let Some(&member) = set.get(next) {
            set.extend(neighbours(member).into_iter().filter(|&other| std::mem::take(&mut unseen[other])));
            next += 1;
        }
        set.sort_unstable();
        sets.push(set);
    }
    sets
}
