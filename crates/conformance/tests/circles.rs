//! No modules of the checker or of `campaign` depend on each other in a circle.
//!
//! A file depends on the files that define what it names, wherever that is re-exported, and a
//! folder on all that its files depend on. Test code is left out. So are calls of methods, since
//! following those takes a compiler.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use syn::visit::{self, Visit};
use syn::{Attribute, Field, Item, ItemMod, ItemUse, Macro, UseTree, Visibility};

/// A path such as `crate::store::Store`, by its segments. The root module's is empty.
type Segments = Vec<String>;

/// Gives the text of a module's file.
type Source<'a> = dyn Fn(&[String]) -> String + 'a;

/// What one module declares and names.
#[derive(Default)]
struct Module {
    /// With their items, if they have no file of their own.
    children: BTreeMap<String, Option<Vec<Item>>>,
    imports: BTreeMap<String, Segments>,
    named: BTreeSet<Segments>,
}

impl Module {
    fn import(&mut self, mut path: Segments, tree: &UseTree, is_re_export: bool) {
        let (last, alias) = match tree {
            UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.import(path, &step.tree, is_re_export);
            }
            UseTree::Group(group) => {
                let trees = group.items.iter();
                return trees.for_each(|tree| self.import(path.clone(), tree, is_re_export));
            }
            UseTree::Name(name) => (name.ident.to_string(), None),
            UseTree::Rename(name) => (name.ident.to_string(), Some(name.rename.to_string())),
            UseTree::Glob(_) => ("*".to_owned(), None),
        };
        if last != "self" {
            path.push(last.clone());
        }
        // What a glob brings in is not followed, so the glob itself counts as a use.
        if !is_re_export || last == "*" {
            self.named.insert(path.clone());
        }
        if last != "*" {
            let name = alias.or(path.last().cloned()).unwrap();
            self.imports.insert(name, path);
        }
    }
}

impl Visit<'_> for Module {
    fn visit_item_mod(&mut self, module: &ItemMod) {
        if !is_for_tests(&module.attrs) {
            let items = module.content.clone().map(|(_, items)| items);
            self.children.insert(module.ident.to_string(), items);
        }
    }

    fn visit_field(&mut self, field: &Field) {
        if !is_for_tests(&field.attrs) {
            visit::visit_field(self, field);
        }
    }

    fn visit_item_use(&mut self, item: &ItemUse) {
        let is_re_export = !matches!(item.vis, Visibility::Inherited);
        self.import(Vec::new(), &item.tree, is_re_export);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        let segments = path.segments.iter().map(|step| step.ident.to_string());
        self.named.insert(segments.collect());
        visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, call: &Macro) {
        let text = call.tokens.to_string().replace(" :: ", "::");
        let words = text.split(|letter: char| !letter.is_alphanumeric() && !"_:".contains(letter));
        for path in words.filter(|word| word.contains("::")) {
            self.named
                .insert(path.split("::").map(From::from).collect());
        }
        visit::visit_macro(self, call);
    }
}

fn is_for_tests(attributes: &[Attribute]) -> bool {
    let mut lists = attributes.iter().flat_map(|it| it.meta.require_list());
    lists.any(|list| list.path.is_ident("cfg") && list.tokens.to_string() == "test")
}

#[derive(Default)]
struct Crate(BTreeMap<Segments, Module>);

impl Crate {
    /// Reads a module and those below it.
    fn read(&mut self, path: Segments, items: Option<Vec<Item>>, source: &Source) {
        let items = items.unwrap_or_else(|| syn::parse_file(&source(&path)).unwrap().items);
        let mut module = Module::default();
        items.iter().for_each(|item| module.visit_item(item));
        for (child, items) in module.children.clone() {
            self.read([path.clone(), vec![child]].concat(), items, source);
        }
        self.0.insert(path, module);
    }

    /// The module that defines what a path names, unless that is a module or another crate's.
    fn definition(&self, from: &[String], path: &[String]) -> Option<Segments> {
        let (first, rest) = path.split_first()?;
        let module = &self.0[from];
        let import = module.imports.get(first);
        // A function may have its module's name.
        let is_child =
            module.children.contains_key(first) && !(rest.is_empty() && import.is_some());
        match (first.as_str(), import) {
            ("crate", _) => self.definition(&[], rest),
            ("self", _) => self.definition(from, rest),
            ("super", _) => self.definition(from.split_last()?.1, rest),
            _ if is_child => self.definition(&[from, &path[..1]].concat(), rest),
            (_, Some(import)) if self.is_inside(from, import) => {
                self.definition(from, &[import, rest].concat())
            }
            (_, Some(_)) => None,
            (_, None) => Some(from.to_vec()),
        }
    }

    fn is_inside(&self, from: &[String], path: &[String]) -> bool {
        ["crate", "self", "super"].contains(&path[0].as_str())
            || self.0[from].children.contains_key(&path[0])
    }

    /// Each step of a circle in words, with one of the uses that make it.
    fn circles(&self) -> Vec<String> {
        let mut steps = BTreeMap::new();
        for (user, module) in &self.0 {
            for path in &module.named {
                if let Some(used) = self.definition(user, path).filter(|used| used != user) {
                    let example = format!("`{}` uses {}", user.join("::"), path.join("::"));
                    steps.insert(neighbours(user, &used), example);
                }
            }
        }
        let leads_back = |[from, to]: &[String; 2]| {
            let (mut reached, mut pending) = (BTreeSet::new(), vec![to]);
            while let Some(next) = pending.pop() {
                let onward = steps.keys().filter(|[user, _]| user == next);
                let onward = onward.map(|[_, used]| used);
                pending.extend(onward.filter(|&used| reached.insert(used)));
            }
            reached.contains(from)
        };
        let circular = steps.iter().filter(|(step, _)| leads_back(step));
        circular
            .map(|([from, to], example)| format!("{from} -> {to}, as {example}"))
            .collect()
    }
}

/// The two entries, in the innermost folder that holds both modules, that they are or lie in.
fn neighbours(one: &[String], other: &[String]) -> [String; 2] {
    let shared = one.iter().zip(other).take_while(|(a, b)| a == b).count();
    [one, other].map(|module| {
        let entry = module.get(shared).map_or("mod", String::as_str);
        format!("{}/{entry}", module[..shared].join("/"))
    })
}

fn assert_no_circles(name: &str) {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../{name}/src"));
    let mut modules = Crate::default();
    modules.read(Vec::new(), None, &|module| {
        let path = root.join(module.join("/"));
        let files = [
            path.with_extension("rs"),
            path.join("mod.rs"),
            path.join("lib.rs"),
        ];
        let text = files.iter().find_map(|file| fs::read_to_string(file).ok());
        text.unwrap_or_else(|| panic!("no file for {}", path.display()))
    });
    let circles = modules.circles();
    assert!(circles.is_empty(), "in {name}:\n{}", circles.join("\n"));
}

#[test]
fn protocol_has_none() {
    assert_no_circles("protocol");
}

#[test]
fn cases_has_none() {
    assert_no_circles("cases");
}

#[test]
fn subjects_has_none() {
    assert_no_circles("subjects");
}

#[test]
fn report_has_none() {
    assert_no_circles("report");
}

#[test]
fn conformance_has_none() {
    assert_no_circles("conformance");
}

#[test]
fn campaign_has_none() {
    assert_no_circles("campaign");
}

#[test]
fn a_circle_is_seen_however_it_is_written() {
    let circles_with = |last: &str| {
        let mut modules = Crate::default();
        modules.read(Vec::new(), None, &|module| {
            let text = match module.join("/").as_str() {
                "" => "mod a; mod b; pub use a::A; pub use b::inner::B;",
                "a" => "use crate::B; pub struct A(B);",
                "b" => "pub mod inner; mod other;",
                "b/inner" => "pub struct B;",
                _ => last,
            };
            text.to_owned()
        });
        modules.circles().len()
    };
    assert_eq!(circles_with("use super::inner::B;"), 0);
    assert_eq!(circles_with("#[cfg(test)] mod tests { use crate::A; }"), 0);
    for circular in [
        "use crate::{A as Renamed};",
        "use crate::a::*;",
        "use crate::a; fn f(_: a::A) {}",
        "fn f(_: Vec<super::super::A>) {}",
        "fn f() { dbg!(crate::A::new()); }",
    ] {
        assert_eq!(circles_with(circular), 2, "{circular}");
    }
}
