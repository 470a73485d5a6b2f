//! Converts a NumPy `.npy` array to nested lists in JSON, as a stream.

use std::collections::VecDeque;
use std::io::{self, Read, Write};

use npyz::{Deserialize, NpyFile, Order};

use super::byte_source::ByteSource;
use crate::format::model::error::{ReadError, ReadErrorKind};
use crate::format::model::limits::MAX_DOCUMENT;

type Elements<'a> = Box<dyn Iterator<Item = io::Result<Element>> + Send + 'a>;

#[derive(Clone)]
enum Element {
    Number(f64),
    Text(String),
}

fn create_error(reason: impl ToString) -> io::Error {
    io::Error::other(ReadError::new_malformed("NumPy array", reason))
}

pub fn convert_to_lists(source: ByteSource) -> io::Result<ByteSource> {
    let file = NpyFile::new(source).map_err(create_error)?;
    let (order, element_count) = (file.order(), file.len());
    let shape: Vec<u64> = file.shape().iter().copied().filter(|&length| length != 1).collect();
    // A further axis is a one-hot encoding, unless it pairs each puzzle with its solution.
    if shape.len() > 4 || shape.len() == 4 && shape[1] != 2 {
        return Err(create_error(format!(
            "its shape is {shape:?}, but (n, 9, 9) or (n, 81) is expected"
        )));
    }
    let mut elements = iter_elements(file)?;
    if order == Order::Fortran {
        if element_count > (MAX_DOCUMENT / size_of::<Element>()) as u64 {
            return Err(io::Error::other(ReadError::from(ReadErrorKind::DocumentTooLarge)));
        }
        let stored: Vec<Element> = elements.collect::<io::Result<_>>().map_err(create_error)?;
        let shape = shape.clone();
        elements = Box::new((0..element_count).map(move |index| {
            let reverse_axis = |(stored, rest): (u64, u64), length: &u64| {
                (stored * length + rest % length, rest / length)
            };
            Ok(stored[shape.iter().rev().fold((0, index), reverse_axis).0 as usize].clone())
        }));
    }
    let multiply = |product: &mut u64, &length: &u64| {
        *product = product.saturating_mul(length);
        Some(*product)
    };
    let list_lengths = shape.iter().rev().scan(1, multiply).collect();
    Ok(Box::new(ListText { elements, list_lengths, index: 0, buffer: VecDeque::new() }))
}

/// `npyz` reads each dtype only as its exact Rust type.
fn iter_elements(mut file: NpyFile<ByteSource>) -> io::Result<Elements> {
    fn map_elements<'a, T: Deserialize<TypeReader: Send> + 'a>(
        file: NpyFile<ByteSource<'a>>,
        to_element: fn(T) -> Element,
    ) -> Result<Elements<'a>, Box<NpyFile<ByteSource<'a>>>> {
        Ok(Box::new(file.try_data::<T>()?.map(move |value| value.map(to_element))))
    }
    macro_rules! try_number_types {
        ($($type:ty),*) => {$(
            file = match map_elements(file, |value: $type| Element::Number(value as f64)) {
                Ok(elements) => return Ok(elements),
                Err(file) => *file,
            };
        )*};
    }
    try_number_types!(i64, i32, i16, i8, u64, u32, u16, u8, f64, f32);
    map_elements(file, Element::Text).map_err(|file| {
        create_error(format!(
            "its dtype is {}, but numbers or strings are expected",
            file.dtype().descr()
        ))
    })
}

struct ListText<'a> {
    elements: Elements<'a>,
    /// The number of elements in a list at each depth, from the innermost.
    list_lengths: Vec<u64>,
    index: u64,
    buffer: VecDeque<u8>,
}

impl ListText<'_> {
    fn write_brackets(&mut self, bracket: u8) -> usize {
        let count = self
            .list_lengths
            .iter()
            .take_while(|&&length| self.index.is_multiple_of(length))
            .count();
        self.buffer.extend(std::iter::repeat_n(bracket, count));
        count
    }
}

impl Read for ListText<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        while self.buffer.len() < out.len()
            && let Some(element) = self.elements.next()
        {
            self.write_brackets(b'[');
            match element.map_err(create_error)? {
                Element::Number(digit @ 0.0..=9.0) if digit.fract() == 0.0 => {
                    self.buffer.push_back(b'0' + digit as u8)
                }
                Element::Number(number) => write!(self.buffer, "{number}")?,
                Element::Text(text) => serde_json::to_writer(&mut self.buffer, &text)?,
            }
            self.index += 1;
            if self.write_brackets(b']') < self.list_lengths.len() {
                self.buffer.push_back(b',');
            }
        }
        self.buffer.read(out)
    }
}
