//! The stacks of all depth-first searches, as linked lists in one arena.

use super::branch::Branch;
use super::layout::{CHUNK_LENGTH, Chunk};

pub type FrameId = u32;

/// The link of a search whose stack is empty.
pub const NO_FRAME: FrameId = FrameId::MAX;

/// The position of a node in the search of its puzzle.
#[derive(Clone, Copy)]
pub struct NodeContext {
    pub puzzle_index: u32,
    /// The frame to resume after the node's subtree.
    pub link: FrameId,
    /// See [`Branch::new`].
    pub multiplicity: u32,
}

impl NodeContext {
    #[inline(always)]
    pub const fn create_root(puzzle_index: usize) -> Self {
        Self { puzzle_index: puzzle_index as u32, link: NO_FRAME, multiplicity: 1 }
    }
}

/// The nodes that have unexplored children.
pub struct FrameArena {
    frames: Vec<(NodeContext, Branch)>,
    /// The cells of each frame's node.
    chunks: Vec<Chunk>,
    /// The top of the free list, which is linked like a stack.
    free_top: FrameId,
}

impl FrameArena {
    pub const EMPTY: Self = Self { frames: Vec::new(), chunks: Vec::new(), free_top: NO_FRAME };

    /// Frees all frames, and keeps the memory.
    pub fn clear(&mut self) {
        self.frames.clear();
        self.free_top = NO_FRAME;
    }

    /// Returns a new frame and its `chunk_count` chunks, which the caller must overwrite.
    #[inline(always)]
    pub fn allocate_frame(
        &mut self,
        context: NodeContext,
        branch: Branch,
        chunk_count: usize,
    ) -> (FrameId, &mut [Chunk]) {
        if self.free_top == NO_FRAME {
            self.append_free_frame(chunk_count);
        }
        let id = self.free_top;
        self.free_top = std::mem::replace(&mut self.frames[id as usize], (context, branch)).0.link;
        (id, &mut self.chunks[id as usize * chunk_count..][..chunk_count])
    }

    #[cold]
    fn append_free_frame(&mut self, chunk_count: usize) {
        self.free_top = self.frames.len() as FrameId;
        self.frames.push((NodeContext::create_root(0), Branch::default()));
        let length = self.chunks.len().max(self.frames.len() * chunk_count);
        self.chunks.resize(length, [0; CHUNK_LENGTH]);
    }

    #[inline(always)]
    pub fn get_context(&self, id: FrameId) -> NodeContext {
        self.frames[id as usize].0
    }

    #[inline(always)]
    pub fn get_chunks(&self, id: FrameId, chunk_count: usize) -> &[Chunk] {
        &self.chunks[id as usize * chunk_count..][..chunk_count]
    }

    /// Returns the context of the next child of frame `id`, and the cell and the digit mask that it
    /// assigns. Frees the frame if that child is its last.
    #[inline(always)]
    pub fn take_next_child(&mut self, id: FrameId) -> (NodeContext, usize, u16) {
        let (context, branch) = &mut self.frames[id as usize];
        let (digit, mut link) = (branch.take_digit(), id);
        if branch.get_remaining_digits() == 0 {
            link = std::mem::replace(&mut context.link, self.free_top);
            self.free_top = id;
        }
        (NodeContext { link, ..*context }, branch.get_cell(), digit)
    }

    /// Frees `top` and the frames below it.
    #[inline(always)]
    pub fn free_stack(&mut self, mut top: FrameId) {
        while top != NO_FRAME {
            let next = std::mem::replace(&mut self.frames[top as usize].0.link, self.free_top);
            (self.free_top, top) = (top, next);
        }
    }
}
