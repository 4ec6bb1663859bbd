//! Building the driver that lets a language's programs run warm.

use std::ffi::OsString;
use std::sync::Mutex;

use anyhow::Result;

use super::cache::{Entry, Key};
use super::side_build::SideBuild;
use super::toolchain::Toolchain;
use crate::warm::{Driver, Pool};

pub struct BuiltDriver {
    /// What `{driver}` stands for.
    pub words: Vec<OsString>,
    pub entry: Option<Entry>,
}

/// What a program keeps for its warm runs.
pub struct Warm {
    pub pool: Pool,
    /// What builds the driver, unless it is linked into the program.
    pub toolchain: Option<Toolchain>,
    pub built: Mutex<Option<BuiltDriver>>,
}

impl Warm {
    pub fn new(driver: Driver, toolchain: &Toolchain) -> Warm {
        Warm {
            pool: Pool::new(driver),
            toolchain: (!driver.is_linked()).then(|| toolchain.clone()),
            built: Mutex::default(),
        }
    }
}

/// `None` if the language has no driver, or its toolchain cannot build it.
pub fn build(side: SideBuild) -> Result<Option<BuiltDriver>> {
    let Some(driver) = side.language.driver() else {
        return Ok(None);
    };
    let (name, text) = driver.source();
    if driver == Driver::Python {
        let words = vec!["-c".into(), text.into()];
        return Ok(Some(BuiltDriver { words, entry: None }));
    }
    let Some(command) = &side.language.warm.build else {
        return Ok(None);
    };
    let mut key = Key::default();
    key.add(text).add(command.0.join("\0"));
    side.toolchain.add_to(&mut key);
    let (entry, ()) = match side.cache.get(&key) {
        Some(found) => found,
        None => {
            let values = side.toolchain.values(side.language);
            let (draft, worked) = side.run(command, values, (name, text), "driver.o")?;
            if !worked {
                return Ok(None);
            }
            side.cache.put(&key, draft, ())?
        }
    };
    let words = match driver {
        // Classes that live for one input are not worth the optimizing compiler's time.
        Driver::Java => vec![
            entry.folder.clone().into(),
            "-XX:TieredStopAtLevel=1".into(),
            "FiredrillDriver".into(),
        ],
        _ => vec![entry.folder.join("driver.o").into()],
    };
    let entry = Some(entry);
    Ok(Some(BuiltDriver { words, entry }))
}
