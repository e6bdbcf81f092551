//! Reads a generated module, and connects it to the harness.
//!
//! Methods, fields, variants and setters go by their positions, which are those of the model.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{
    Fields, File, FnArg, ImplItem, Item, ItemEnum, ItemStruct, ItemTrait, Signature, TraitItem,
    Visibility,
};
use workflow_compiler::{Concurrency, Options};

/// Conversions for the public types, a `Host`, and the function `start`.
pub fn glue(file: &File, options: &Options) -> TokenStream {
    let module = file.items.iter().find_map(|item| match item {
        Item::Mod(module) if module.ident == "generated" => Some(&module.content.as_ref()?.1),
        _ => None,
    });
    let module = module.expect("the items stand in a private module");
    let is_async = options.concurrency != Concurrency::Sync;
    let is_public = |visibility| matches!(visibility, &Visibility::Public(_));
    let items = module.iter().map(|item| match item {
        Item::Struct(it) if is_public(&it.vis) && it.ident != "Instance" => structure(it),
        Item::Enum(it) if is_public(&it.vis) && it.ident != "Activity" => enumeration(it),
        Item::Trait(it) if it.ident == "Host" => host(it, is_async),
        _ => TokenStream::new(),
    });
    let accessors = accessors(module);
    let driver = match (is_async, options.serde) {
        (false, _) => quote!(Plain),
        (true, false) => quote!(Async),
        (true, true) => quote!(Durable),
    };
    quote! {
        use workflow_differential::{self as differential, FromTree, ToTree, Tree};
        use workflow_runtime as runtime;

        #(#items)*
        #accessors

        fn start(input: Tree) -> Box<dyn differential::Subject> {
            Box::new(differential::#driver(Instance::new(FromTree::from_tree(input))))
        }
    }
}

fn constructor(fields: &Fields) -> TokenStream {
    let names = fields.iter().map(|field| &field.ident);
    quote!({ #(#names: FromTree::from_tree(parts.next().unwrap())),* })
}

fn structure(ItemStruct { ident, generics, fields, .. }: &ItemStruct) -> TokenStream {
    let (names, constructor) = (fields.iter().map(|field| &field.ident), constructor(fields));
    let from_tree = generics.params.is_empty().then(|| {
        quote! {
            impl FromTree for #ident {
                fn from_tree(tree: Tree) -> Self {
                    let mut parts = tree.into_parts();
                    Self #constructor
                }
            }
        }
    });
    quote! {
        impl #generics ToTree for #ident #generics {
            fn to_tree(&self) -> Tree {
                Tree::Group(vec![#(self.#names.to_tree()),*])
            }
        }
        #from_tree
    }
}

fn enumeration(ItemEnum { ident, variants, .. }: &ItemEnum) -> TokenStream {
    let arms = variants.iter().enumerate().map(|(position, variant)| {
        let (name, constructor) = (&variant.ident, constructor(&variant.fields));
        quote!(#position => Self::#name #constructor)
    });
    quote! {
        impl FromTree for #ident {
            fn from_tree(tree: Tree) -> Self {
                let mut parts = tree.into_parts();
                match usize::from(u8::from_tree(parts.next().unwrap())) {
                    #(#arms,)*
                    _ => unreachable!(),
                }
            }
        }
    }
}

fn host(host: &ItemTrait, is_async: bool) -> TokenStream {
    let required = host.items.iter().filter_map(|item| match item {
        TraitItem::Fn(method) if method.default.is_none() => Some(&method.sig),
        _ => None,
    });
    let methods = required.enumerate().map(|(position, it)| method(position, it, is_async));
    quote! {
        impl Host for differential::World {
            type Error = differential::Failure;

            #(#methods)*

            fn observe(&mut self, observation: runtime::Observation<'_, Self::Error>) {
                self.note(observation.to_tree());
            }

            fn is_transient(&self, error: &Self::Error) -> bool {
                *error != differential::Failure::Permanent
            }
        }
    }
}

fn method(position: usize, signature: &Signature, is_async: bool) -> TokenStream {
    let arguments = signature.inputs.iter().filter_map(|input| match input {
        FnArg::Typed(input) => Some(&input.pat),
        FnArg::Receiver(_) => None,
    });
    let callee = match signature.ident.to_string().as_str() {
        "now" => {
            return quote!(
                fn now(&mut self) -> runtime::Time {
                    self.clock
                }
            );
        }
        "reserve_task_id" => quote!(ReserveTaskId),
        "create_task" => quote!(CreateTask),
        "assign_task" => quote!(AssignTask),
        "close_task" => quote!(CloseTask),
        "notify" => quote!(Notify),
        _ => quote!(Method(#position)),
    };
    let arguments = quote!(differential::Callee::#callee, vec![#(#arguments.to_tree()),*]);
    match is_async {
        true => quote!(#signature { differential::Reply::new(self.answer(#arguments)) }),
        false => quote!(#signature { self.answer(#arguments).map(FromTree::from_tree) }),
    }
}

/// Each setter stands right after its getter.
fn accessors(module: &[Item]) -> TokenStream {
    let blocks = module.iter().filter_map(|item| match item {
        Item::Impl(block) => Some(&block.items),
        _ => None,
    });
    let names = Vec::from_iter(blocks.flatten().filter_map(|item| match item {
        ImplItem::Fn(it) if matches!(it.vis, Visibility::Public(_)) => Some(&it.sig.ident),
        _ => None,
    }));
    let pairs = names.array_windows().filter(|[get, set]| **set == format!("set_{get}"));
    let (getters, setters): (Vec<_>, Vec<_>) = pairs.map(|&[get, set]| (get, set)).unzip();
    let positions = 0..setters.len();
    quote! {
        impl differential::Accessors for Instance {
            fn get(&self) -> Vec<Tree> {
                vec![#(self.#getters().to_tree()),*]
            }

            fn set(&mut self, position: usize, value: Tree) {
                match position {
                    #(#positions => self.#setters(FromTree::from_tree(value)),)*
                    _ => unreachable!(),
                }
            }
        }
    }
}
