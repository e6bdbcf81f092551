//! What the generated code looks like. `INSTA_UPDATE=always` accepts a change to it.

use quote::ToTokens;
use syn::visit::Visit;
use workflow_compiler::{Grouping, Options, Source, check, source_text};

fn generate(name: &str) -> String {
    let options = Options::default();
    let checked =
        check([Source::file(format!("workflows/{name}.xml"))], Grouping::Separate, &options);
    source_text(checked.units[0].generate(&options, &quote::quote!(::workflow_runtime)))
}

#[test]
fn the_samples_give_the_reviewed_code() {
    for name in ["turnstile", "hearing", "charger", "PermitReview_v2"] {
        insta::with_settings!({ prepend_module_to_snapshot => false, snapshot_path => "golden", omit_expression => true }, {
            insta::assert_snapshot!(name, generate(name));
        });
    }
}

/// The arms of each `match` on the urgency, without white space.
#[derive(Default)]
struct Splits(Vec<Vec<String>>);

impl Visit<'_> for Splits {
    fn visit_expr_match(&mut self, split: &syn::ExprMatch) {
        if split.expr.to_token_stream().to_string() == "self . case_urgency" {
            self.0.push(
                split
                    .arms
                    .iter()
                    .map(|arm| arm.to_token_stream().to_string().replace(' ', ""))
                    .collect(),
            );
        }
        syn::visit::visit_expr_match(self, split);
    }
}

#[test]
fn an_xor_split_is_a_match_in_the_declared_order() {
    let mut splits = Splits::default();
    splits.visit_file(&syn::parse_file(&generate("hearing")).unwrap());
    let [arms] = &splits.0[..] else { panic!("the hearing has one XOR split") };
    let patterns = ["5..=>", "3..=>", "1..=>", "_=>"];
    assert_eq!(arms.len(), patterns.len());
    for ((arm, pattern), transition) in arms.iter().zip(patterns).zip(1..) {
        assert!(arm.starts_with(pattern) && arm.contains(&format!("via_{transition}")), "{arm}");
    }
}
