//! Writes docs/techniques.md and its pictures, from generated puzzles.
//!
//! Run it at the repository's root: `cargo run --release --example technique_gallery`.

use std::collections::BTreeMap;
use std::error::Error;
use std::fmt::Write;
use std::fs;

use ninefold::Position;
use ninefold::draw::Picture;
use ninefold::format::{Format, Style};
use ninefold::generate::{Generator, Request};
use ninefold::logic::{self, Level, Logic, Reason, Step, Technique, TechniqueSet};

/// Large enough that nearly every technique occurs in some solution path.
const PUZZLE_COUNT: u64 = 12_000;

const INTRODUCTION: &str = "\
# Techniques

The techniques, in the order in which they are tried. [Hints](hints.md) describes the commands and the
levels, and [pictures](pictures.md) the marks. Each position comes from a generated puzzle, and the
command under its picture shows the same step.

`cargo run --release --example technique_gallery` writes this page and its pictures.
";

struct Example {
    position: Position,
    step: Step,
}

impl Example {
    /// The cost to minimize: the text length, plus a penalty for a blank count far from 32.
    fn compute_complexity(&self) -> usize {
        self.step.to_text().len() + 3 * self.position.digits().iter_blanks().count().abs_diff(32)
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let examples = collect_examples()?;
    let mut page = INTRODUCTION.to_owned();
    writeln!(page, "\n| Level | Techniques |\n| --- | --- |")?;
    let iter_techniques_of =
        |level| Technique::ALL.iter().filter(move |technique| technique.level() == level);
    for level in Level::ALL {
        let to_anchor = |title: &str| title.to_lowercase().replace(' ', "-");
        let links = iter_techniques_of(level)
            .map(|technique| format!("[{}](#{})", technique.title(), to_anchor(technique.title())));
        writeln!(page, "| `{level}` | {} |", links.collect::<Vec<_>>().join(", "))?;
    }
    fs::create_dir_all("docs/techniques")?;
    for level in Level::ALL {
        writeln!(page, "\n## Level `{level}`")?;
        for technique in iter_techniques_of(level) {
            let example = examples.get(technique).ok_or(format!("no example of {technique}"))?;
            write_section(&mut page, example)?;
        }
    }
    Ok(fs::write("docs/techniques.md", page)?)
}

/// Returns each technique's least complex use in a path, or else in any position that needs its
/// level.
fn collect_examples() -> Result<BTreeMap<Technique, Example>, Box<dyn Error>> {
    let (mut examples, mut hard_positions) = (BTreeMap::new(), Vec::new());
    let mut logic = Logic::new();
    for generated in Generator::new(Request::default(), 9)?.puzzles(0..PUZZLE_COUNT) {
        let mut position = Position::from(generated?.puzzle);
        if examples.is_empty() {
            update_best_example(&mut examples, &logic::to_unpruned(&position), Technique::Prune)?;
        }
        for step in logic.path(&position).steps {
            let next_position = step.apply(&position)?;
            update_best_example(&mut examples, &position, step.technique)?;
            if step.technique.level() >= Level::Expert {
                hard_positions.push((step.technique.level(), position));
            }
            position = next_position;
        }
    }
    let missing_techniques: Vec<_> =
        Technique::ALL.iter().filter(|technique| !examples.contains_key(technique)).collect();
    for &technique in missing_techniques {
        for (_, position) in hard_positions.iter().filter(|(level, _)| *level == technique.level())
        {
            update_best_example(&mut examples, position, technique)?;
        }
    }
    Ok(examples)
}

/// Stores the step that `hint --technique` shows in `position`, if it is the least complex so far.
fn update_best_example(
    examples: &mut BTreeMap<Technique, Example>,
    position: &Position,
    technique: Technique,
) -> Result<(), Box<dyn Error>> {
    let mut logic = Logic::new().with_techniques(TechniqueSet::from_member(technique));
    let is_representative = |step: &Step| {
        let mut implications = step.pattern.branches.iter().flat_map(|branch| &branch.implications);
        technique != Technique::NestedForcingChain
            || implications.any(|implication| matches!(implication.reason, Reason::Step(_)))
    };
    if let Some(step) = logic.next_step(position)?.filter(is_representative) {
        let example = Example { position: position.clone(), step };
        if examples
            .get(&technique)
            .is_none_or(|best| example.compute_complexity() < best.compute_complexity())
        {
            examples.insert(technique, example);
        }
    }
    Ok(())
}

fn write_section(
    page: &mut String,
    Example { position, step }: &Example,
) -> Result<(), Box<dyn Error>> {
    let (technique, title) = (step.technique, step.technique.title());
    fs::write(
        format!("docs/techniques/{technique}.svg"),
        Picture::from_step(position, step).to_svg(),
    )?;
    writeln!(page, "\n### {title}\n\n{}", technique.get_summary())?;
    writeln!(page, "\n![{title}](techniques/{technique}.svg)\n\n> {step}")?;
    if let Some(chain) = step.to_eureka() {
        writeln!(page, ">\n> `{chain}`")?;
    }
    let (option, position) = match technique {
        Technique::Prune => (" --unpruned", position.givens().clone().into()),
        _ => ("", position.clone()),
    };
    let input = Style::from(Format::Hodoku).to_text(&position)?;
    Ok(writeln!(page, "\n```sh\nninefold hint --technique {technique}{option} '{input}'\n```")?)
}
