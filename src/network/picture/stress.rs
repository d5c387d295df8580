//! Places a connected graph so that distances on the page follow distances in the graph (Gansner, Koren and North 2004).

use super::geometry::{Point, cross, point};
use crate::graph::Arc;
use crate::random::Random;

/// Positions for the nodes, widest from left to right. `lengths` has each arc's ideal length.
pub(super) fn place(nodes: usize, arcs: &[Arc], lengths: &[f64]) -> Vec<Point> {
    let distances = distances(nodes, arcs, lengths);
    let (starts, rounds) = match nodes {
        0..=4 => (1, 30),
        5..=60 => (4, 40),
        _ => (1, 60),
    };
    let attempt = |seed| {
        let mut random = Random::new(&[seed]);
        let mut places: Vec<Point> =
            (0..nodes).map(|_| point(random.below(1000) as f64, random.below(600) as f64)).collect();
        // Weighing far pairs fully at first unfolds the graph; then near pairs settle the detail.
        (0..rounds).for_each(|round| majorise(&mut places, &distances, round >= rounds / 3));
        let segments = || arcs.iter().map(|&(from, to)| [places[from], places[to]]);
        let crossings = if starts > 1 {
            segments().enumerate().map(|(at, a)| segments().take(at.min(200)).filter(|&b| cross(a, b)).count()).sum()
        } else {
            0
        };
        (crossings, places)
    };
    let mut best = attempt(0);
    for seed in 1..starts {
        if best.0 > 0 {
            best = std::cmp::min_by_key(best, attempt(seed), |attempt| attempt.0);
        }
    }
    level(&mut best.1);
    best.1
}

/// The length of a path with the fewest arcs between each two nodes, row by row.
fn distances(nodes: usize, arcs: &[Arc], lengths: &[f64]) -> Vec<f64> {
    let mut neighbours = vec![Vec::new(); nodes];
    for (&(from, to), &length) in arcs.iter().zip(lengths) {
        neighbours[from].push((to, length));
        neighbours[to].push((from, length));
    }
    let mut distances = vec![f64::INFINITY; nodes * nodes];
    for (start, row) in distances.chunks_mut(nodes).enumerate() {
        row[start] = 0.0;
        let mut queue = std::collections::VecDeque::from([start]);
        while let Some(node) = queue.pop_front() {
            for &(next, length) in &neighbours[node] {
                if row[next].is_infinite() {
                    row[next] = row[node] + length;
                    queue.push_back(next);
                }
            }
        }
    }
    distances
}

/// Moves each node to where the others, on average, would have it.
fn majorise(places: &mut [Point], distances: &[f64], favour_near: bool) {
    for (node, row) in distances.chunks(places.len()).enumerate() {
        let (mut sum, mut total) = (Point::default(), 0.0);
        for (&other, &distance) in places.iter().zip(row).filter(|(_, distance)| **distance > 0.0) {
            let weight = if favour_near { 1.0 / (distance * distance) } else { 1.0 };
            sum = sum + (other + (places[node] - other).direction() * distance) * weight;
            total += weight;
        }
        if total > 0.0 {
            places[node] = sum * (1.0 / total);
        }
    }
}

/// Turns the points so that their longest axis is level and the first lies left of centre.
fn level(places: &mut [Point]) {
    let centre = places.iter().fold(Point::default(), |sum, &place| sum + place) * (1.0 / places.len() as f64);
    places.iter_mut().for_each(|place| *place = *place - centre);
    let mut axis = point(0.8, 0.6);
    for _ in 0..30 {
        axis = places.iter().fold(Point::default(), |sum, &place| sum + place * place.dot(axis)).direction();
    }
    let axis = if places[0].dot(axis) > 0.0 { axis * -1.0 } else { axis };
    places.iter_mut().for_each(|place| *place = point(place.dot(axis), place.dot(axis.normal())));
}
