//! Which obstacles touch, the islands that they form, and how an island falls apart without one.
//!
//! One depth-first search answers that for every obstacle at once, as in Hopcroft and Tarjan's
//! search for cut vertices: a subtree comes away if nothing in it touches anything above its parent.

/// An obstacle: the islands of wall count from 1, and the boxes follow them.
pub type PieceId = u16;

const NO_LINK: u32 = u32::MAX;
const UNVISITED: u16 = u16::MAX;

#[derive(Clone, Copy)]
struct Vertex {
    /// Its first link that the search has not followed.
    link: u32,
    parent: PieceId,
    /// Its place in the order of the search, and the place just after its subtree.
    place: u16,
    end: u16,
    /// The earliest place that its subtree touches.
    earliest: u16,
}

#[derive(Default)]
pub struct Contacts {
    vertices: Vec<Vertex>,
    /// A piece that is touched, and the next link of the piece that touches it.
    links: Vec<(PieceId, u32)>,
    order: Vec<PieceId>,
}

impl Contacts {
    /// Starts again with the pieces up to `last`, none of which touch.
    pub fn reset(&mut self, last: PieceId) {
        let alone = Vertex {
            link: NO_LINK,
            parent: 0,
            place: UNVISITED,
            end: 0,
            earliest: 0,
        };
        self.vertices.clear();
        self.vertices.resize(usize::from(last) + 1, alone);
        self.links.clear();
    }

    #[inline]
    pub fn touch(&mut self, a: PieceId, b: PieceId) {
        let first = self.links.len() as u32;
        let after_a = std::mem::replace(&mut self.vertices[usize::from(a)].link, first);
        let after_b = std::mem::replace(&mut self.vertices[usize::from(b)].link, first + 1);
        self.links.extend([(b, after_a), (a, after_b)]);
    }

    /// Names each piece's island by its lowest piece. It is called once after each `reset`.
    pub fn name_islands(&mut self, names: &mut Vec<PieceId>) {
        self.order.clear();
        names.resize(self.vertices.len(), 0);
        for root in 0..self.vertices.len() as PieceId {
            if self.vertices[usize::from(root)].place == UNVISITED {
                let first = self.order.len();
                self.search_from(root);
                (self.order[first..].iter()).for_each(|&piece| names[usize::from(piece)] = root);
            }
        }
    }

    fn search_from(&mut self, root: PieceId) {
        let mut at = self.enter(root, root);
        loop {
            let vertex = self.vertices[usize::from(at)];
            if let Some(&(other, next)) = self.links.get(vertex.link as usize) {
                let place = self.vertices[usize::from(other)].place;
                let own = &mut self.vertices[usize::from(at)];
                (own.link, own.earliest) = (next, own.earliest.min(place));
                if place == UNVISITED {
                    at = self.enter(other, at);
                }
                continue;
            }
            self.vertices[usize::from(at)].end = self.order.len() as u16;
            if at == root {
                return;
            }
            at = vertex.parent;
            let parent = &mut self.vertices[usize::from(at)];
            parent.earliest = parent.earliest.min(vertex.earliest);
        }
    }

    #[inline]
    fn enter(&mut self, piece: PieceId, parent: PieceId) -> PieceId {
        let (vertex, place) = (&mut self.vertices[usize::from(piece)], self.order.len());
        (vertex.parent, vertex.place, vertex.earliest) = (parent, place as u16, place as u16);
        self.order.push(piece);
        piece
    }

    /// Whether any part of this piece's island comes away without it. If so, `split` gets the names
    /// that the islands then have.
    pub fn split(&self, absent: PieceId, whole: &[PieceId], split: &mut Vec<PieceId>) -> bool {
        let absent = self.vertices[usize::from(absent)];
        let mut place = absent.place + 1;
        split.clear();
        while place < absent.end {
            let child = self.vertices[usize::from(self.order[usize::from(place)])];
            if child.earliest >= absent.place {
                if split.is_empty() {
                    split.extend_from_slice(whole);
                }
                let part = &self.order[usize::from(place)..usize::from(child.end)];
                let name = part.iter().copied().fold(PieceId::MAX, PieceId::min);
                part.iter().for_each(|&it| split[usize::from(it)] = name);
            }
            place = child.end;
        }
        !split.is_empty()
    }
}
