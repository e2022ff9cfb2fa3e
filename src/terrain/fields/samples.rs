//! Where a field's numbers are kept. Most are read from the result of a stage, and are not copied.

use std::sync::Arc;

use crate::base::grid::{Grid, Shape};

trait Storage: Send + Sync {
    fn at(&self, sample: usize) -> f32;
    fn row(&self, row: usize) -> Vec<f32>;
}

pub(crate) struct Samples {
    shape: Shape,
    storage: Box<dyn Storage>,
}

impl Samples {
    /// A grid that `owner` holds, with each value put through `convert`.
    pub fn view<Owner: Send + Sync + 'static, T: Copy + Default + Send + Sync + 'static>(
        owner: &Arc<Owner>,
        grid: impl Fn(&Owner) -> &Grid<T> + Send + Sync + 'static,
        convert: impl Fn(T) -> f32 + Send + Sync + 'static,
    ) -> Self {
        let shape = grid(owner).shape();
        Self { shape, storage: Box::new(View { owner: owner.clone(), grid, convert }) }
    }

    /// One value for each row.
    pub fn by_row(shape: Shape, values: Vec<f32>) -> Self {
        Self { shape, storage: Box::new(ByRow { columns: shape.columns, values }) }
    }

    pub(super) fn shape(&self) -> Shape {
        self.shape
    }

    #[inline(always)]
    pub(super) fn at(&self, sample: usize) -> f32 {
        self.storage.at(sample)
    }

    pub(super) fn row(&self, row: usize) -> Vec<f32> {
        self.storage.row(row)
    }
}

impl From<Grid<f32>> for Samples {
    fn from(grid: Grid<f32>) -> Self {
        Self::view(&Arc::new(grid), |grid| grid, f32::from)
    }
}

struct View<Owner, GridFn, ConvertFn> {
    owner: Arc<Owner>,
    grid: GridFn,
    convert: ConvertFn,
}

impl<Owner, GridFn, ConvertFn, T> Storage for View<Owner, GridFn, ConvertFn>
where
    Owner: Send + Sync,
    GridFn: Fn(&Owner) -> &Grid<T> + Send + Sync,
    ConvertFn: Fn(T) -> f32 + Send + Sync,
    T: Copy + Default + Send + Sync + 'static,
{
    fn at(&self, sample: usize) -> f32 {
        (self.convert)((self.grid)(&self.owner)[sample])
    }

    fn row(&self, row: usize) -> Vec<f32> {
        let stored = (self.grid)(&self.owner).row(row);
        stored.iter().map(|&value| (self.convert)(value)).collect()
    }
}

struct ByRow {
    columns: usize,
    values: Vec<f32>,
}

impl Storage for ByRow {
    fn at(&self, sample: usize) -> f32 {
        self.values[sample / self.columns]
    }

    fn row(&self, row: usize) -> Vec<f32> {
        vec![self.values[row]; self.columns]
    }
}
