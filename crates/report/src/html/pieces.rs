//! The pieces, drawn as outlines so that no font is needed. Each fills a square of 100 units.

use arbiter_types::PieceKind;
use maud::{Markup, html};

/// The plinth on which every piece stands.
const BASE: &str = "M23 88v-8q0-5 5-5h44q5 0 5 5v8z";

/// A piece's filled outline, and the lines drawn on it in the other colour.
const fn drawing(kind: PieceKind) -> (&'static str, &'static str) {
    match kind {
        PieceKind::Pawn => (
            "M33 75q9-8 10-23h-6l6-9a12 12 0 1 1 14 0l6 9h-6q1 15 10 23z",
            "",
        ),
        PieceKind::Knight => (
            "M32 75c0-14 13-18 17-31-6 6-11 5-15 9-3 3-7 4-10 1-4-2-5-6-2-10l13-19 2-12 9 8\
             c20 1 27 23 25 54z",
            "M39 32l-2 3",
        ),
        PieceKind::Bishop => (
            "M35 75l7-16c-13-8-12-24 5-38a5.5 5.5 0 1 1 6 0c17 14 18 30 5 38l7 16z",
            "M55 33l-6 12M44 60h12",
        ),
        PieceKind::Rook => (
            "M32 75l3-33-7-6V17h10v8h7v-8h10v8h7v-8h10v19l-7 6 3 33z",
            "M38 42h24",
        ),
        PieceKind::Queen => (
            "M30 75 17 37a5 5 0 1 1 4-2l15 19 1-29a5 5 0 1 1 4-1l9 27 9-27a5 5 0 1 1 4 1l1 29 \
             15-19a5 5 0 1 1 4 2L70 75z",
            "M35 67h30",
        ),
        PieceKind::King => (
            "M31 75C12 55 16 38 32 38q9 0 14.5 7V28H39v-7h7.5v-9h7v9H61v7h-7.5v17Q59 38 68 38\
             c16 0 20 17 1 37z",
            "M50 50v17M34 67h32",
        ),
    }
}

/// The drawings, each under the name of its kind, and the head of an arrow.
pub(super) fn definitions() -> Markup {
    html! {
        svg.definitions aria-hidden="true" {
            defs {
                @for kind in PieceKind::ALL {
                    @let (outline, lines) = drawing(kind);
                    g id=(kind.name()) {
                        path d=(outline) {}
                        path d=(BASE) {}
                        @if !lines.is_empty() {
                            path d=(lines) fill="none" stroke="currentColor" {}
                        }
                    }
                }
                marker #arrowhead viewBox="0 0 10 10" refX="6" refY="5" markerWidth="3"
                    markerHeight="3" orient="auto" {
                    path d="M0 0l10 5-10 5z" {}
                }
            }
        }
    }
}
