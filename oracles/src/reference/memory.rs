//! One array of cells for statics, objects and variables. It only grows during a run, so an address
//! tells whether a cell is a static, existed at entry, or is fresh.

use sharpgate_generators::program::{Exception, Type};

use super::{Machine, Stop, Word};

pub(super) const NULL: Word = 0;

/// A class instance, a struct, an array, a string or a box.
#[derive(Clone, Copy)]
pub(super) struct Object {
    /// Its type at run time.
    pub(super) ty: Type,
    pub(super) first: usize,
    pub(super) length: usize,
}

pub(super) struct Memory {
    pub(super) cells: Vec<Word>,
    objects: Vec<Object>,
    /// The statics have the addresses below this.
    statics: usize,
    /// The cells from here on were made during the run.
    fresh: usize,
}

impl Memory {
    pub(super) fn new(statics: usize) -> Self {
        let mut cells = Vec::with_capacity(128);
        cells.resize(statics, 0);
        Self { cells, objects: Vec::new(), statics, fresh: 0 }
    }

    /// Marks everything so far as existing at entry.
    pub(super) fn seal(&mut self) {
        self.fresh = self.cells.len();
    }

    pub(super) fn reserve(&mut self, count: usize) -> usize {
        self.cells.resize(self.cells.len() + count, 0);
        self.cells.len() - count
    }

    pub(super) fn allocate(&mut self, ty: Type, length: usize) -> Word {
        let first = self.reserve(length);
        self.objects.push(Object { ty, first, length });
        self.objects.len() as Word
    }

    pub(super) fn allocate_with(&mut self, ty: Type, contents: &[Word]) -> Word {
        let object = self.allocate(ty, contents.len());
        let first = self.cells.len() - contents.len();
        self.cells[first..].copy_from_slice(contents);
        object
    }

    pub(super) fn object(&self, reference: Word) -> Result<Object, Exception> {
        if reference == NULL {
            Err(Exception::NullReference)
        } else {
            Ok(self.objects[reference as usize - 1])
        }
    }

    /// The fields, elements or characters. Null has none.
    pub(super) fn contents(&self, reference: Word) -> &[Word] {
        self.object(reference).map_or(&[], |object| &self.cells[object.first..][..object.length])
    }
}

impl Machine<'_> {
    pub(super) fn load(&mut self, address: usize) -> Word {
        self.trace.reads_statics |= address < self.memory.statics;
        self.memory.cells[address]
    }

    /// A struct is overwritten where it is, so that the addresses of its fields stay good.
    pub(super) fn store(&mut self, address: usize, ty: Type, word: Word) -> Result<(), Stop> {
        let memory = &mut self.memory;
        self.trace.writes_statics |= address < memory.statics;
        self.trace.writes_arguments |= (memory.statics..memory.fresh).contains(&address);
        if let Type::Struct(_) = ty {
            let (source, target) = (memory.object(word)?, memory.object(memory.cells[address])?);
            memory.cells.copy_within(source.first..source.first + source.length, target.first);
        } else {
            memory.cells[address] = word;
        }
        Ok(())
    }

    /// The value of a variable, which for a struct is a copy.
    pub(super) fn copy(&mut self, ty: Type, word: Word) -> Word {
        let Type::Struct(_) = ty else { return word };
        let fields = self.memory.contents(word).to_vec();
        self.memory.allocate_with(ty, &fields)
    }

    pub(super) fn zero(&mut self, ty: Type) -> Word {
        if let Type::Struct(_) = ty { self.instance(ty) } else { 0 }
    }

    /// An object with its field initializers applied.
    pub(super) fn instance(&mut self, ty: Type) -> Word {
        let fields = ty.record().map_or(&[][..], |id| &self.program.tree().records[id].fields);
        let values: Vec<_> = fields.iter().map(|field| field.value.unwrap_or(0) as Word).collect();
        self.memory.allocate_with(ty, &values)
    }

    pub(super) fn text(&mut self, text: &str) -> Word {
        let characters: Vec<_> = text.encode_utf16().map(Word::from).collect();
        self.memory.allocate_with(Type::String, &characters)
    }
}
