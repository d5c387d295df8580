//! A fitted index as tables.

use super::Index;
use crate::table::{Cell, Column, ColumnKind::*, Table};
use crate::{Error, Result};

impl Index {
    /// The tables that [`Index::report`] can give.
    pub const PARTS: [&str; 4] = ["summary", "features", "components", "loadings"];

    /// One of [`Index::PARTS`].
    pub fn report(&self, part: &str) -> Result<Table> {
        match part {
            "summary" => self.summary(),
            "features" => Ok(self.feature_table()),
            "components" => Ok(self.component_table()),
            "loadings" => self.loadings(),
            _ => Err(Error::unknown("part", part, Self::PARTS)),
        }
    }

    fn summary(&self) -> Result<Table> {
        let (kept, baseline, mut table) = (self.projection.inputs.len(), self.baseline.join(","), Table::default());
        let cells: [(_, _, Cell); 10] = [
            ("rows", Integer, self.rows.into()),
            ("rows_left_out", Integer, self.rows_left_out.into()),
            ("features_kept", Integer, kept.into()),
            ("features_dropped", Integer, self.features.len().saturating_sub(kept).into()),
            ("components", Integer, self.projection.components.len().into()),
            ("variance_explained", Number, self.projection.variance_explained().into()),
            ("split_half_r", Number, self.stability.map(|stability| stability.r).into()),
            ("split_half_absolute_r", Number, self.stability.map(|stability| stability.absolute_r).into()),
            ("baseline", Text, (&baseline).into()),
            ("settings", Text, self.settings.as_ref().into()),
        ];
        cells
            .into_iter()
            .try_for_each(|(name, kind, cell)| table.insert(usize::MAX, Column::of(name, kind, [cell])))?;
        Ok(table)
    }

    fn feature_table(&self) -> Table {
        let (names, weights) = (self.kept_names(), self.projection.weights());
        let mut table = Table::new([
            ("feature", Text),
            ("status", Text),
            ("redundant_with", Text),
            ("missing", Integer),
            ("spearman", Number),
            ("weight", Number),
        ]);
        for feature in &self.features {
            table.push([
                (&feature.name).into(),
                feature.status.name().into(),
                feature.redundant_with.as_ref().into(),
                feature.missing.into(),
                feature.spearman.into(),
                names.iter().position(|name| *name == feature.name).map(|at| weights[at] / self.scale.sd).into(),
            ]);
        }
        table
    }

    fn component_table(&self) -> Table {
        let mut table = Table::new([
            ("component", Integer),
            ("eigenvalue", Number),
            ("variance_explained", Number),
            ("cumulative", Number),
        ]);
        let mut cumulative = 0.0;
        for (at, component) in self.projection.components.iter().enumerate() {
            cumulative += component.variance_explained;
            table.push([
                (at + 1).into(),
                component.eigenvalue.into(),
                component.variance_explained.into(),
                cumulative.into(),
            ]);
        }
        table
    }

    fn loadings(&self) -> Result<Table> {
        let mut table = Table::default();
        table.insert(0, Column::of("feature", Text, &self.kept_names()))?;
        for (component, at) in self.projection.components.iter().zip(1..) {
            table.insert(at, Column::of(&format!("pc{at}"), Number, component.loadings.iter().copied()))?;
        }
        Ok(table)
    }

    fn kept_names(&self) -> Vec<String> {
        let names = self.names();
        self.projection.inputs.iter().map(|&at| names[at].clone()).collect()
    }
}
