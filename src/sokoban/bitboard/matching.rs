//! Bipartite matching: can each claimant have a square of its own?

use super::bits::{Bits, Spot};

/// Gives each claim one of its squares from `supply`. If some claim must go without, returns the
/// squares that no claim got. `holders` is only a buffer.
pub fn unmatched<const N: usize>(
    claims: &[Bits<N>],
    supply: Bits<N>,
    holders: &mut Vec<Spot>,
) -> Option<Bits<N>> {
    holders.clear();
    holders.resize(claims.len(), Spot::WALL);
    let mut matching = Matching {
        claims,
        holders,
        spare: supply,
        unvisited: supply,
    };
    let mut complete = true;
    for claim in 0..claims.len() {
        matching.unvisited = supply;
        complete &= matching.satisfy(claim);
    }
    (!complete).then_some(matching.spare)
}

struct Matching<'a, const N: usize> {
    claims: &'a [Bits<N>],
    holders: &'a mut [Spot],
    spare: Bits<N>,
    unvisited: Bits<N>,
}

impl<const N: usize> Matching<'_, N> {
    /// Finds the claim a spare square, or one whose holder can be satisfied another way.
    fn satisfy(&mut self, claim: usize) -> bool {
        if let Some(spot) = (self.claims[claim] & self.spare).first() {
            self.spare = self.spare.without(spot);
            self.holders[claim] = spot;
            return true;
        }
        let taken = self.claims[claim] & self.unvisited;
        self.unvisited -= taken;
        for rival in 0..self.holders.len() {
            let spot = self.holders[rival];
            if taken.has(spot) && self.satisfy(rival) {
                self.holders[claim] = spot;
                return true;
            }
        }
        false
    }
}
