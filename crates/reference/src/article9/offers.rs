//! Article 9.1.2: offers of a draw.

use arbiter_types::Colour;

use crate::game::Arbiter;

impl Arbiter<'_> {
    /// An offer stands until it is accepted or refused, or the opponent touches a piece.
    pub(crate) fn offer(&mut self, by: Colour) {
        self.game.has_offered[by.index()] = true;
        let sentence = format!(
            "{by}'s offer of a draw stands until {} accepts it, refuses it or touches a piece",
            by.opponent()
        );
        self.note("9.1.2", "offer/stands", sentence);
    }

    /// An offer cannot be withdrawn.
    pub(crate) fn withdraw_offer(&mut self, by: Colour) {
        if self.require_offer(by) {
            let sentence = format!("{by} may not withdraw the offer, and it still stands");
            self.breach("9.1.2", "offer/cannot-be-withdrawn", sentence);
        }
    }

    pub(crate) fn accept_offer(&mut self, by: Colour) {
        if self.require_offer(by.opponent()) {
            self.agree();
        }
    }

    pub(crate) fn decline_offer(&mut self, by: Colour) {
        if self.require_offer(by.opponent()) {
            self.game.has_offered[by.opponent().index()] = false;
            self.note("9.1.2", "offer/declined", format!("{by} refuses the draw"));
        }
    }

    /// Touching a piece, to move or capture it, refuses the opponent's offer.
    pub(crate) fn lapse_offer_to(&mut self, toucher: Colour) {
        if std::mem::take(&mut self.game.has_offered[toucher.opponent().index()]) {
            let sentence = format!("by touching a piece, {toucher} has refused the draw");
            self.note("9.1.2", "offer/lapsed", sentence);
        }
    }

    fn require_offer(&mut self, from: Colour) -> bool {
        let stands = self.game.has_offered(from);
        if !stands {
            let sentence = format!("no offer of a draw by {from} stands");
            self.breach("9.1.2", "offer/none", sentence);
        }
        stands
    }
}
