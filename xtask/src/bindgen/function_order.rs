//! Sorts the functions of a WebAssembly module by name, which makes it 5% smaller after gzip: the
//! instances of a generic function then share a compression window.

use std::collections::HashMap;
use std::convert::Infallible;

use anyhow::Result;
use wasm_encoder::reencode::{Error, Reencode};
use wasm_encoder::{CodeSection, FunctionSection, Module};
use wasmparser::{
    CodeSectionReader, CustomSectionReader, FunctionSectionReader, KnownCustom, Name, Parser,
    Payload, TypeRef,
};

/// Returns `module` with its functions sorted, and without custom sections such as the names.
pub fn sort_functions(module: &[u8]) -> Result<Vec<u8>> {
    let mut output = Module::new();
    FunctionOrder::from_names(module)?.parse_core_module(&mut output, Parser::new(0), module)?;
    Ok(output.finish())
}

struct FunctionOrder {
    /// The old index in the code section of each function, in the new order.
    body_indices: Vec<usize>,
    /// The new function index for each old one. Imported functions keep theirs, and are omitted.
    new_indices: HashMap<u32, u32>,
}

impl FunctionOrder {
    fn from_names(module: &[u8]) -> Result<Self> {
        let (mut import_count, mut body_count, mut names) = (0, 0, HashMap::new());
        for payload in Parser::new(0).parse_all(module) {
            match payload? {
                Payload::ImportSection(section) => {
                    for import in section.into_imports() {
                        import_count += u32::from(matches!(import?.ty, TypeRef::Func(_)));
                    }
                }
                Payload::FunctionSection(section) => body_count = section.count(),
                Payload::CustomSection(section) => names.extend(read_function_names(&section)?),
                _ => {}
            }
        }
        let mut old_indices = Vec::from_iter(import_count..import_count + body_count);
        old_indices.sort_by_key(|index| names.get(index));
        Ok(Self {
            body_indices: old_indices.iter().map(|index| (index - import_count) as usize).collect(),
            new_indices: old_indices.into_iter().zip(import_count..).collect(),
        })
    }
}

fn read_function_names<'a>(section: &CustomSectionReader<'a>) -> Result<Vec<(u32, &'a str)>> {
    if let KnownCustom::Name(subsections) = section.as_known() {
        for subsection in subsections {
            if let Name::Function(entries) = subsection? {
                return entries
                    .into_iter()
                    .map(|entry| Ok(entry.map(|entry| (entry.index, entry.name))?))
                    .collect();
            }
        }
    }
    Ok(Vec::new())
}

impl Reencode for FunctionOrder {
    type Error = Infallible;

    fn function_index(&mut self, index: u32) -> Result<u32, Error> {
        Ok(*self.new_indices.get(&index).unwrap_or(&index))
    }

    fn parse_function_section(
        &mut self,
        output: &mut FunctionSection,
        section: FunctionSectionReader<'_>,
    ) -> Result<(), Error> {
        let type_indices = section.into_iter().collect::<Result<Vec<_>, _>>()?;
        for &index in &self.body_indices {
            output.function(type_indices[index]);
        }
        Ok(())
    }

    fn parse_code_section(
        &mut self,
        output: &mut CodeSection,
        section: CodeSectionReader<'_>,
    ) -> Result<(), Error> {
        let bodies = section.into_iter().collect::<Result<Vec<_>, _>>()?;
        let mut indices = self.body_indices.clone().into_iter();
        indices.try_for_each(|index| self.parse_function_body(output, bodies[index].clone()))
    }

    fn parse_custom_section(
        &mut self,
        _: &mut Module,
        _: CustomSectionReader<'_>,
    ) -> Result<(), Error> {
        Ok(())
    }
}
