//! Running and timing commands in a scratch folder.

use std::cell::OnceCell;
use std::fs::File;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

pub const MAPS: &str = "--rows 1..20 --cols 1..20 --walls 30% --fire 3%";

pub struct BenchSetup {
    folder: tempfile::TempDir,
    /// The source of the typical solution, which is built as `./typical`.
    pub typical: String,
    pub cores: usize,
    shell_round: OnceCell<f64>,
}

/// A path in the repository, as one word of a command line.
pub fn repo(path: &str) -> String {
    shlex::try_quote(&format!("{}/{path}", env!("CARGO_MANIFEST_DIR")))
        .unwrap()
        .into_owned()
}

pub fn solution(name: &str) -> String {
    repo(&format!("solutions/uva11624/{name}"))
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

pub fn time(seconds: f64) -> String {
    if seconds < 1.0 {
        format!("{:.1} ms", seconds * 1e3)
    } else {
        format!("{seconds:.1} s")
    }
}

pub fn rate(per_second: f64) -> String {
    format!("{}/s", indicatif::HumanCount(per_second as u64))
}

pub fn row(what: &str, measured: &str, beside: &str, ratio: &str) {
    println!("| {what} | {measured} | {beside} | {ratio} |");
}

impl BenchSetup {
    pub fn new(program: Option<String>) -> Self {
        // In memory if possible, as firedrill's own inputs are.
        let folder = tempfile::tempdir_in("/dev/shm")
            .or_else(|_| tempfile::tempdir())
            .unwrap();
        let absolute = |path| {
            shlex::try_quote(std::fs::canonicalize(path).unwrap().to_str().unwrap())
                .unwrap()
                .into_owned()
        };
        let typical = program.map_or_else(|| solution("accepted/two_pass.cpp"), absolute);
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let setup = Self {
            folder,
            typical,
            cores,
            shell_round: OnceCell::new(),
        };
        setup.compile(&setup.typical, "typical");
        setup
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Builds as firedrill does.
    pub fn compile(&self, source: &str, name: &str) {
        self.run(&format!("g++ -w -O2 -static {source} -o {name}"));
    }

    /// `line` is split as a shell would, and may end in `< FILE` and `> FILE`.
    fn command(&self, line: &str) -> Command {
        let mut words = shlex::split(line).unwrap();
        let mut redirect = |mark: &str| {
            let at = words.iter().position(|word| word == mark)?;
            words
                .drain(at..at + 2)
                .next_back()
                .map(|name| self.path(&name))
        };
        let (input, output) = (redirect("<"), redirect(">"));
        let program = match words[0].as_str() {
            "firedrill" => env!("CARGO_BIN_EXE_firedrill").into(),
            local if local.starts_with("./") => self.path(local),
            other => other.into(),
        };
        let mut command = Command::new(program);
        command
            .args(&words[1..])
            .current_dir(self.folder.path())
            .env(
                "FIREDRILL_CACHE_DIR",
                concat!(env!("CARGO_TARGET_TMPDIR"), "/bench-cache"),
            )
            .stderr(Stdio::null());
        command.stdin(input.map_or(Stdio::null(), |path| File::open(path).unwrap().into()));
        command.stdout(output.map_or(Stdio::null(), |path| File::create(path).unwrap().into()));
        command
    }

    /// The seconds that `line` takes. It must exit with `code`.
    pub fn expect(&self, line: &str, code: i32) -> f64 {
        let mut command = self.command(line);
        let started = Instant::now();
        let status = command
            .status()
            .unwrap_or_else(|error| panic!("{line}: {error}"));
        let seconds = started.elapsed().as_secs_f64();
        assert_eq!(status.code(), Some(code), "{line}");
        seconds
    }

    pub fn run(&self, line: &str) -> f64 {
        self.expect(line, 0)
    }

    /// The JSON that a `firedrill` command prints, and the seconds that it takes.
    pub fn json(&self, line: &str, code: i32) -> (serde_json::Value, f64) {
        let seconds = self.expect(&format!("{line} --json > report.json"), code);
        let report = std::fs::read(self.path("report.json")).unwrap();
        (serde_json::from_slice(&report).unwrap(), seconds)
    }

    pub fn write(&self, name: &str, text: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), text).unwrap();
    }

    /// The median seconds of each of `lines`, run in turn so that noise falls on all alike.
    pub fn race<const N: usize>(&self, rounds: usize, lines: [&str; N]) -> [f64; N] {
        let times: Vec<[f64; N]> = (0..rounds)
            .map(|_| lines.map(|line| self.run(line)))
            .collect();
        std::array::from_fn(|line| median(times.iter().map(|round| round[line]).collect()))
    }

    /// The peak resident megabytes of the process itself, as sampled while `line` runs.
    pub fn peaks(&self, line: &str) -> Vec<f64> {
        let mut child = self.command(line).spawn().unwrap();
        let mut peaks = Vec::new();
        while child.try_wait().unwrap().is_none() {
            let status =
                std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
            let kilobytes = status
                .split("VmHWM:")
                .nth(1)
                .and_then(|rest| rest.split_whitespace().next());
            peaks.extend(kilobytes.map(|number| number.parse::<f64>().unwrap() / 1024.0));
            std::thread::sleep(Duration::from_millis(5));
        }
        assert!(child.wait().unwrap().success(), "{line}");
        peaks
    }

    /// The seconds of one round of the loop that people write: generator, reference, solution, `cmp`.
    pub fn shell_round(&self) -> f64 {
        *self.shell_round.get_or_init(|| {
            for (source, name) in [
                (&repo("benches/programs/gen_map.cpp"), "gen"),
                (&solution("accepted/layers.cpp"), "ref"),
                (&self.typical, "sol"),
            ] {
                self.run(&format!("g++ -w -O2 {source} -o {name}"));
            }
            self.shell_loop("./gen $i > in; ./ref < in > ans; ./sol < in > out", 150)
        })
    }

    /// The seconds of one round of `body` followed by `cmp ans out`.
    pub fn shell_loop(&self, body: &str, rounds: usize) -> f64 {
        let script =
            format!("for ((i = 0; i < {rounds}; i++)); do {body}; cmp ans out || exit 1; done");
        std::fs::write(self.path("loop.sh"), script).unwrap();
        self.race(3, ["bash loop.sh"])[0] / rounds as f64
    }

    /// The seconds to start `program` on each of `inputs`, on all cores, and do nothing else.
    pub fn bare_starts(&self, program: &str, inputs: &[String]) -> f64 {
        let mut commands: Vec<Command> = inputs
            .iter()
            .map(|input| self.command(&format!("{program} < {input}")))
            .collect();
        let started = Instant::now();
        std::thread::scope(|scope| {
            for part in commands.chunks_mut(inputs.len().div_ceil(self.cores)) {
                scope.spawn(|| {
                    part.iter_mut()
                        .for_each(|command| assert!(command.status().unwrap().success()))
                });
            }
        });
        started.elapsed().as_secs_f64()
    }
}
