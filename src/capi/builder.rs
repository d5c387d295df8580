//! Building a network by hand.

use super::error::{spn_error, spn_status};
use super::ffi;
use super::network::spn_network;
use super::string::spn_str;
use crate::NetworkBuilder;

/// Collects nodes, edges and coreference merges, in any order. The caller owns it. Mutable: one thread at a time.
pub struct spn_builder(NetworkBuilder);

/// Makes a builder with nothing in it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn spn_builder_new(
    doc_id: spn_str,
    out: *mut *mut spn_builder,
    error: *mut *mut spn_error,
) -> spn_status {
    unsafe { ffi::create(out, error, || Ok(spn_builder(NetworkBuilder::new(doc_id.text("doc_id")?)))) }
}

/// Adds a node, unless one has this name. If `label` is none, the name is the label.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn spn_builder_add_node(
    builder: *mut spn_builder,
    name: spn_str,
    label: spn_str,
    error: *mut *mut spn_error,
) -> spn_status {
    unsafe {
        ffi::guard(error, || {
            ffi::borrow_mut(builder, "builder")?.0.node(name.text("name")?, label.optional("label")?);
            Ok(())
        })
    }
}

/// Adds an edge between two named nodes, which may be added later. Add edges in the order spoken.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn spn_builder_add_edge(
    builder: *mut spn_builder,
    from: spn_str,
    to: spn_str,
    relation: spn_str,
    error: *mut *mut spn_error,
) -> spn_status {
    unsafe {
        ffi::guard(error, || {
            ffi::borrow_mut(builder, "builder")?.0.edge(from.text("from")?, to.text("to")?, relation.text("relation")?);
            Ok(())
        })
    }
}

/// Says that two named nodes are one entity, which keeps the label of `keep`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn spn_builder_merge(
    builder: *mut spn_builder,
    keep: spn_str,
    other: spn_str,
    error: *mut *mut spn_error,
) -> spn_status {
    unsafe {
        ffi::guard(error, || {
            ffi::borrow_mut(builder, "builder")?.0.merge(keep.text("keep")?, other.text("other")?);
            Ok(())
        })
    }
}

/// Makes the network, or fails if an edge or merge names an unknown node. The builder is unchanged either way.
/// As in a network made from text, equal edges collapse and a node in no edge counts as unconnected.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn spn_builder_build(
    builder: *const spn_builder,
    out: *mut *mut spn_network,
    error: *mut *mut spn_error,
) -> spn_status {
    unsafe { ffi::create(out, error, || ffi::borrow(builder, "builder")?.0.build().map(spn_network)) }
}

/// Frees a builder.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn spn_builder_free(builder: *mut spn_builder) {
    unsafe { ffi::free(builder) }
}
