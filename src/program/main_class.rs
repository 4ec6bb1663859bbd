//! Which class starts a Java or Kotlin program, from its class files.

use std::path::Path;

use anyhow::{Result, anyhow};
use cafebabe::attributes::AttributeData;
use cafebabe::{ClassAccessFlags, MethodAccessFlags, ParseOptions};

use crate::files;

/// The likeliest class in `output` that has a `main`. Those from `main_file` come first.
pub fn find(output: &Path, main_file: &Path) -> Result<Option<String>> {
    let mut options = ParseOptions::default();
    options.parse_bytecode(false);
    let mut ranked = Vec::new();
    for file in files::below(output)? {
        if file
            .extension()
            .is_none_or(|extension| extension != "class")
        {
            continue;
        }
        let bytes = files::read(&file)?;
        let class = cafebabe::parse_class_with_options(&bytes, &options)
            .map_err(|error| anyhow!("cannot read a class file: {error}"))?;
        let name = class.this_class.replace('/', ".");
        let is_from_main_file = class.attributes.iter().any(|attribute| {
            matches!(&attribute.data, AttributeData::SourceFile(source) if main_file.ends_with(&**source))
        });
        for method in class.methods.iter().filter(|method| method.name == "main") {
            // From Java 21 on, `main` need not be static or take arguments.
            let takes_arguments = match &*method.descriptor.to_string() {
                "([Ljava/lang/String;)V" => true,
                "()V" => false,
                _ => continue,
            };
            let rank = [
                is_from_main_file,
                method.access_flags.contains(MethodAccessFlags::STATIC),
                takes_arguments,
                name.rsplit('.').next() == Some("Main"),
                !name.contains('$'),
                class.access_flags.contains(ClassAccessFlags::PUBLIC),
            ];
            ranked.push((std::cmp::Reverse(rank), name.clone()));
        }
    }
    Ok(ranked.into_iter().min().map(|(_, name)| name))
}
