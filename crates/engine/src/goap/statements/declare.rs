//! Adds what a statement declares to the task, under a name that is free.

use crate::goap::syntax::Name;
use crate::goap::{Checked, Declared, ScenarioReader};
use crate::limits;
use crate::model::{
    Definition, Expr, Object, ObjectId, Param, Sort, Symbol, SymbolId, Type, TypeId,
};

impl ScenarioReader<'_> {
    pub(super) fn add_type(&mut self, name: &Name, members: &[Name]) -> Checked<TypeId> {
        let ty = TypeId::new(self.task.types.len());
        let name = self.declare(name, Declared::Type(ty))?;
        self.task.types.push(Type { name, members: Vec::new() });
        for member in members {
            limits::spend(1)?;
            self.add_member(ty, member)?;
        }
        Ok(ty)
    }

    pub(super) fn add_member(&mut self, ty: TypeId, name: &Name) -> Checked<ObjectId> {
        let object = ObjectId::new(self.task.objects.len());
        let text = self.declare(name, Declared::Object(object, ty))?;
        self.task.objects.push(Object { name: text, span: name.span.clone() });
        self.task.types[ty].members.push(object);
        Ok(object)
    }

    pub(super) fn add_symbol(&mut self, name: &Name, symbol: Symbol) -> Checked<SymbolId> {
        let id = SymbolId::new(self.task.symbols.len());
        self.declare(name, Declared::Symbol(id))?;
        self.task.symbols.push(symbol);
        Ok(id)
    }

    pub(super) fn add_definition(
        &mut self,
        name: &Name,
        params: &[Param],
        (expr, sort): (Expr, Sort),
    ) -> Checked {
        let name = self.declare(name, Declared::Definition(self.task.definitions.len()))?;
        let params = params.iter().map(|param| param.ty).collect();
        self.task.definitions.push(Definition { name, params, sort, expr });
        Ok(())
    }
}
