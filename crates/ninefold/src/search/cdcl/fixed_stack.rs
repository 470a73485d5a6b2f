use std::ops::Deref;

/// A fixed-capacity stack with a branchless conditional push.
///
/// Most conditions in propagation are unpredictable, and a branch misprediction costs more than the
/// redundant store.
pub struct FixedStack<T> {
    items: Box<[T]>,
    len: usize,
}

impl<T: Copy + Default> FixedStack<T> {
    pub fn new(capacity: usize) -> Self {
        Self { items: vec![T::default(); capacity + 1].into(), len: 0 }
    }

    #[inline(always)]
    pub fn push_if(&mut self, condition: bool, item: T) {
        self.items[self.len] = item;
        self.len += usize::from(condition);
    }

    #[inline(always)]
    pub fn push(&mut self, item: T) {
        self.push_if(true, item);
    }

    /// Replaces the contents with the `items` that satisfy `predicate`.
    #[inline(always)]
    pub fn replace_filtered(&mut self, items: &[T], predicate: impl Fn(T) -> bool) {
        let mut len = 0;
        for &item in items {
            self.items[len] = item;
            len += usize::from(predicate(item));
        }
        self.len = len;
    }

    #[inline]
    pub fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }
}

impl<T> Deref for FixedStack<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.items[..self.len]
    }
}
