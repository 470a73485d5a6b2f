//! Signals, full disks, broken pipes, memory limits and invalid output paths.

use std::fs;
use std::io::Write;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, ExitStatus, Stdio};
use std::time::Duration;

use signal_hook::consts::signal::*;

use crate::{SAMPLES, TestDirectory};

/// A command prefix that restores the default action of every signal, where `env` can.
const RESET_SIGNALS: &str = if cfg!(target_os = "linux") { "env --default-signal" } else { "" };

/// Each writes more output for the samples than `ulimit -f 1` allows.
const OUTPUT_COMMANDS: [&str; 11] = [
    "solve in.txt",
    "count --list in.txt",
    "check --json in.txt",
    "check --json in.txt --answers in.txt",
    "hint in.txt",
    "explain in.txt",
    "rate in.txt",
    "convert in.txt",
    "print --to pdf in.txt",
    "generate --seed 1 -n 20",
    "techniques",
];

/// Creates a directory with the samples as `in.txt`.
fn create_directory() -> TestDirectory {
    let directory = TestDirectory::new();
    fs::copy(SAMPLES, directory.get_path("in.txt")).unwrap();
    directory
}

#[test]
fn full_disk_fails_and_preserves_target_file() {
    let directory = create_directory();
    for command in OUTPUT_COMMANDS {
        let run = directory.run_script(&format!("ulimit -f 1; ninefold {command} -o in.txt"));
        assert!(
            run.exit_code == 2 && run.stderr.contains("cannot write in.txt"),
            "{command}: {}",
            run.stderr
        );
        assert_eq!(directory.read_file("in.txt"), fs::read_to_string(SAMPLES).unwrap());
        assert_eq!(directory.list_files(), ["in.txt"]);
    }
    let run = directory.run_script("ulimit -f 1; ninefold explain in.txt --html page.html");
    assert_eq!((run.exit_code, directory.list_files().len()), (2, 1));
}

#[test]
#[cfg(target_os = "linux")]
fn full_device_fails() {
    let directory = create_directory();
    for command in
        OUTPUT_COMMANDS.iter().flat_map(|command| [format!("{command} >"), format!("{command} -o")])
    {
        let run = directory.run_script(&format!("ninefold {command} /dev/full"));
        assert!(run.exit_code == 2 && run.stderr.contains("No space"), "{command}: {}", run.stderr);
    }
}

#[test]
fn broken_pipe_is_silent_and_picture_files_are_written() {
    let directory = create_directory();
    let (html_command, svg_command) =
        ("explain in.txt --html page.html", "hint 1.4..2..2......1 --svg step.svg");
    for command in OUTPUT_COMMANDS.into_iter().chain([
        html_command,
        svg_command,
        "completions bash",
        "generate --seed 1 -n 1e15",
    ]) {
        let closed_pipe = std::io::pipe().unwrap().1;
        let output = directory
            .create_shell(&format!("ninefold {command}"))
            .stdout(closed_pipe)
            .output()
            .unwrap();
        assert_eq!((output.status.code(), &*output.stderr), (Some(0), &[][..]), "{command}");
    }
    assert_eq!(directory.list_files(), ["in.txt", "page.html", "step.svg"]);
    assert_eq!(directory.read_file("page.html").matches("<article").count(), 20);
}

/// Runs `script`, and sends `signal` once `temporary_file_count` temporary files exist. If the
/// signal `is_ignored`, then writes one puzzle and closes standard input.
fn run_and_send_signal(
    directory: &TestDirectory,
    script: &str,
    temporary_file_count: usize,
    signal: i32,
    is_ignored: bool,
) -> ExitStatus {
    let mut child = directory
        .create_shell(script)
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    while directory.list_files().iter().filter(|name| name.starts_with('.')).count()
        < temporary_file_count
    {
        assert!(child.try_wait().unwrap().is_none(), "{script}");
        std::thread::sleep(Duration::from_millis(2));
    }
    let mut input = child.stdin.take().unwrap();
    Command::new("sh").args(["-c", &format!("kill -{signal} {}", child.id())]).status().unwrap();
    if is_ignored {
        writeln!(input, "1.4..2..2......1").unwrap();
        drop(input);
    }
    child.wait().unwrap()
}

#[test]
fn signal_preserves_target_and_removes_temporary_files() {
    let directory = create_directory();
    for (command, temporary_file_count) in
        [("solve", 1), ("print --to pdf", 1), ("explain --html page.html", 2)]
    {
        // The test runner may itself have been started with signals ignored.
        let script = format!("ulimit -c 0; exec {RESET_SIGNALS} ninefold {command} -o in.txt");
        for signal in
            [SIGHUP, SIGINT, SIGQUIT, SIGABRT, SIGUSR1, SIGUSR2, SIGALRM, SIGTERM, SIGXCPU]
        {
            assert_eq!(
                run_and_send_signal(&directory, &script, temporary_file_count, signal, false)
                    .signal(),
                Some(signal)
            );
            assert_eq!(directory.list_files(), ["in.txt"]);
            assert_eq!(directory.read_file("in.txt"), fs::read_to_string(SAMPLES).unwrap());
        }
    }
}

#[test]
fn ignored_signal_stays_ignored() {
    let directory = create_directory();
    for (prefix, signal) in
        [("exec nohup", SIGHUP), ("trap '' INT; exec", SIGINT), ("trap '' QUIT; exec", SIGQUIT)]
    {
        let script = format!("rm -f out.txt; {prefix} ninefold solve -o out.txt");
        assert!(run_and_send_signal(&directory, &script, 1, signal, true).success(), "{prefix}");
        assert_eq!(directory.read_file("out.txt"), "1342421321343421\n");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn linux_specific_signal_leaves_no_temporary_file() {
    let directory = create_directory();
    for signal in [SIGIO, libc::SIGPWR, libc::SIGRTMIN(), libc::SIGRTMAX()] {
        let status =
            run_and_send_signal(&directory, "exec ninefold solve -o out.txt", 1, signal, false);
        assert_eq!(status.code(), Some(128 + signal));
        assert_eq!(directory.list_files(), ["in.txt"]);
    }
}

#[test]
fn reserved_extension_never_gets_other_content() {
    let directory = create_directory();
    for command in OUTPUT_COMMANDS.into_iter().filter(|command| !command.starts_with("print")) {
        for name in ["a.pdf", "a.SVG", "a.html", "a.Png", "a.xlsx", "a.pdf.gz", "a.svg.GZ"] {
            let run = directory.run_script(&format!("ninefold {command} -o {name}"));
            assert!(
                run.exit_code == 2 && run.stderr.contains("ninefold print"),
                "{command}: {}",
                run.stderr
            );
        }
    }
    for command in [
        "print in.txt --to svg -o a.pdf",
        "print in.txt --to pdf -o a.png",
        "hint 1.4..2..2......1 --svg a.pdf",
        "explain 1.4..2..2......1 --html a.svg",
    ] {
        let run = directory.run_script(&format!("ninefold {command}"));
        assert!(
            run.exit_code == 2 && run.stderr.contains("this output is"),
            "{command}: {}",
            run.stderr
        );
    }
    assert_eq!(directory.list_files(), ["in.txt"]);
    let run = directory.run_script("ninefold print in.txt -o a.SVG.GZ && gzip -dc < a.SVG.GZ");
    assert!(run.exit_code == 0 && run.stdout.contains("</svg>"), "{}", run.stderr);
}

#[test]
fn replacement_preserves_symlinks_and_permissions() {
    let run = create_directory().run_script(
        "chmod 640 in.txt && ln -s in.txt link && ln -s new.txt dangling &&
         ninefold convert in.txt --to grid -o dangling && ninefold convert link --to grid -o link &&
         test -L link && test -L dangling && cmp in.txt new.txt && ls -l in.txt",
    );
    assert!(
        run.exit_code == 0 && run.stdout.starts_with("-rw-r-----"),
        "{}{}",
        run.stdout,
        run.stderr
    );
}

#[test]
fn unwritable_path_fails_before_any_work() {
    let directory = create_directory();
    directory.run_script("ln -s loop loop; echo old > locked; chmod 444 locked");
    // The superuser may write to a read-only file.
    let is_read_only = fs::File::options().append(true).open(directory.get_path("locked")).is_err();
    for path in ["no/such", "new/", ".", "loop"].into_iter().chain(is_read_only.then_some("locked"))
    {
        for command in ["solve -o", "explain --html"] {
            let run = directory.run_script(&format!("ninefold {command} {path} in.txt"));
            assert_eq!((run.exit_code, &*run.stdout), (2, ""), "{command} {path}");
            assert!(
                run.stderr.starts_with(&format!("ninefold: cannot write {path}: ")),
                "{}",
                run.stderr
            );
        }
    }
    assert_eq!(directory.list_files(), ["in.txt", "locked", "loop"]);
}

#[test]
fn appending_to_the_input_is_refused() {
    let directory = create_directory();
    for command in ["convert in.txt", "solve < in.txt", "check 1............... --answers in.txt"] {
        let run = directory.run_script(&format!("ulimit -f 100; ninefold {command} >> in.txt"));
        assert!(run.exit_code == 2 && run.stderr.contains("is also an input"), "{}", run.stderr);
        assert_eq!(directory.read_file("in.txt").lines().count(), 20);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn input_larger_than_memory_limit_is_streamed() {
    let run = create_directory().run_script(
        "ulimit -d 30000; ulimit -v 100000; yes $(head -1 in.txt) | head -400000 | ninefold convert --threads 8 | wc -l",
    );
    assert_eq!((run.stdout.trim(), &*run.stderr), ("400000", ""));
}

#[test]
fn out_of_range_values_are_rejected_or_clamped() {
    let directory = create_directory();
    for (code, commands) in [
        (
            0,
            &[
                "solve in.txt --threads 99999999999",
                "solve in.txt --timeout 1e400",
                "generate -n 0",
                "generate -n 0 --level easy,hard",
                "count in.txt --limit 18446744073709551615",
            ][..],
        ),
        (
            2,
            &[
                "solve in.txt --box 99999999999x2",
                "solve in.txt --timeout 0",
                "count in.txt --limit 0",
                "generate -n 1e30",
                "generate --size 7",
                "generate --size 99999999999",
                "generate --givens 82",
                "generate --start 18446744073709551615",
                "rate in.txt --rating nan",
                "print in.txt --per-page 0",
                "play --script in.txt < /dev/zero",
                "solve < /dev/zero",
            ],
        ),
    ] {
        for command in commands {
            let run = directory.run_script(&format!("ninefold {command}"));
            assert_eq!(run.exit_code, code, "{command}: {}", run.stderr);
        }
    }
}
