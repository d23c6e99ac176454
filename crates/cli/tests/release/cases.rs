//! The release's export of the named corpus.

use std::fs::File;
use std::io::read_to_string;

use flate2::read::GzDecoder;
use serde_json::Value;

use crate::support::{ReleasedFiles, assert_keeps};

/// Sentences may be reworded. Names, articles and answers may not.
fn remove_prose(value: &mut Value) {
    match value {
        Value::Object(fields) => {
            fields.retain(|key, _| key != "description" && key != "sentence");
            fields.values_mut().for_each(remove_prose);
        }
        Value::Array(items) => items.iter_mut().for_each(remove_prose),
        _ => {}
    }
}

#[test]
fn every_named_case_has_the_same_answers() {
    let files = ReleasedFiles::copy();
    let export = GzDecoder::new(File::open(files.path("cases.json.gz")).unwrap());
    let mut released: Value = serde_json::from_str(&read_to_string(export).unwrap()).unwrap();
    remove_prose(&mut released);
    let today = files.run_for_json("arbiter cases export", 0);

    assert_eq!(today["format"], released["format"]);
    for (list, count) in [("positions", 894), ("rulings", 160)] {
        let [today, released] = [&today, &released].map(|export| export[list].as_array().unwrap());
        assert_eq!(released.len(), count);
        for case in released {
            let name = case["name"].as_str().unwrap();
            let same = today.iter().find(|other| other["name"] == name);
            assert_keeps(same.unwrap_or(&Value::Null), case, name);
        }
    }
}
