//! A toy IR with a unit of each kind, and analyses that depend on each other in every direction.

use std::collections::BTreeMap;

use unknot::analysis::{Analysis, Context, Error, Handle, Members, Unit, Whole};

#[derive(Clone, Debug, Default)]
pub struct Module {
    pub functions: BTreeMap<u32, Body>,
}

#[derive(Clone, Debug, Default)]
pub struct Body {
    pub loops: [u64; 2],
    pub callee: Option<u32>,
}

impl Module {
    /// `count` functions, each with loops of size 1 and 2.
    pub fn new(count: u32) -> Self {
        Self { functions: (0..count).map(|f| (f, Body { loops: [1, 2], callee: None })).collect() }
    }

    pub fn body(&mut self, function: &Function) -> &mut Body {
        self.functions.get_mut(&function.0).unwrap()
    }

    pub fn units(&self) -> Vec<Function> {
        self.functions.keys().copied().map(Function).collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Function(pub u32);

impl Unit<Module> for Function {
    type Outer = Whole;
    type Data = Body;

    fn outer(&self) -> Whole {
        Whole
    }

    fn data<'a>(&'a self, module: &'a Module) -> &'a Body {
        module.functions.get(&self.0).unwrap_or(&Body { loops: [0, 0], callee: None })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Loop(pub Function, pub usize);

impl Unit<Module> for Loop {
    type Outer = Function;
    type Data = u64;

    fn outer(&self) -> Function {
        self.0
    }

    fn data<'a>(&'a self, module: &'a Module) -> &'a u64 {
        &self.0.data(module).loops[self.1]
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Component(pub Vec<Function>);

impl Unit<Module> for Component {
    type Outer = Whole;
    type Data = Module;

    fn outer(&self) -> Whole {
        Whole
    }

    fn data<'a>(&'a self, module: &'a Module) -> &'a Module {
        module
    }

    fn members(&self, _: &Module, members: &mut Members<Module>) {
        self.0.iter().for_each(|function| members.add(function));
    }
}

macro_rules! analysis {
    ($name:ident: $unit:ty => $output:ty, |$u:ident, $cx:ident| $body:expr $(, $item:item)*) => {
        #[derive(Clone, Debug, PartialEq, Eq, Hash)]
        pub struct $name;

        impl Analysis<Module> for $name {
            type Unit = $unit;
            type Output = $output;

            fn run(&self, $u: &$unit, $cx: &mut Context<Module>) -> Result<$output, Error> {
                Ok($body)
            }

            $($item)*
        }
    };
}
pub(crate) use analysis;

analysis!(Trips: Loop => u64, |unit, cx| *cx.read(unit));

analysis!(Callee: Function => Option<u32>, |f, cx| cx.read(f).callee);

analysis!(Size: Function => u64, |f, cx| {
    *cx.get(Trips, &Loop(*f, 0))? + *cx.get(Trips, &Loop(*f, 1))?
});

analysis!(SizeHandle: Function => Handle<u64>, |f, cx| cx.handle(Size, f)?);

// Reads a sibling's IR.
analysis!(CalleeTrips: Function => u64, |f, cx| {
    cx.read(f).callee.map_or(0, |callee| cx.read(&Function(callee)).loops[0])
});

// Recurses through the call graph, so it fails on recursion.
analysis!(Inlined: Function => u64, |f, cx| match *cx.get(Callee, f)? {
    Some(callee) => *cx.get(Size, f)? + *cx.get(Inlined, &Function(callee))?,
    None => *cx.get(Size, f)?,
});

analysis!(ComponentSize: Component => u64, |unit, cx| {
    let module = cx.read(unit);
    unit.0.iter().flat_map(|f| f.data(module).loops).sum()
});

analysis!(Total: Whole => u64, |unit, cx| {
    cx.read(unit).units().iter().map(|f| cx.get(Size, f).copied()).sum::<Result<_, _>>()?
});

// An innermost result that depends on an outermost one.
analysis!(Rest: Loop => u64, |unit, cx| *cx.get(Total, &Whole)? - cx.read(unit));

fn total_of(module: &Module) -> u64 {
    module.functions.values().flat_map(|body| body.loops).sum()
}

analysis!(
    Estimate: Whole => u64, |unit, cx| total_of(cx.read(unit)),
    const SAFE_WHILE_STALE: bool = true;
);

analysis!(Budget: Function => u64, |_f, cx| *cx.get(Estimate, &Whole)?);

analysis!(
    Sizes: Whole => Vec<u64>, |unit, cx| {
        let mut sizes = Vec::with_capacity(64);
        Sizes.update(&mut sizes, unit, cx)?;
        sizes
    },
    const UPDATES_IN_PLACE: bool = true;,
    fn update(&self, sizes: &mut Vec<u64>, _: &Whole, cx: &mut Context<Module>) -> Result<(), Error> {
        sizes.clear();
        for function in cx.read(&Whole).units() {
            sizes.push(*cx.get(Size, &function)?);
        }
        Ok(())
    },
    fn owned_bytes(sizes: &Vec<u64>) -> usize {
        sizes.capacity() * 8
    }
);

/// An analysis with a configuration.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Scaled(pub u64);

impl Analysis<Module> for Scaled {
    type Unit = Function;
    type Output = u64;

    fn run(&self, function: &Function, cx: &mut Context<Module>) -> Result<u64, Error> {
        let handle = *cx.get(SizeHandle, function)?;
        Ok(self.0 * cx.resolve(handle)?)
    }
}
