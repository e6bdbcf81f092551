// Both mistakes are shown, and nothing about the code that uses the module.
mod broken {
    workflow_runtime::include_workflow!("definitions/broken.xml");
}

struct Greeter;

impl broken::Host for Greeter {
    type Error = ();

    fn say_hello(&mut self) -> Result<(), ()> {
        Ok(())
    }
}

fn main() {
    let mut instance: broken::Instance = broken::Instance::new(broken::Input {});
    instance.run(&mut Greeter).unwrap();
}
