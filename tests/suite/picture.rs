//! Network pictures.

use speechnet::{Format, NetworkBuilder};

use crate::common::{Dice, numbers, texts};

const NOUNS: [&str; 8] = ["i", "man", "granddaughter", "hat", "window", "mmmmmm", "dark", "lighthouse"];
const RELATIONS: [&str; 6] =
    ["(is)", "of", "see", "seems to be holding", "is leaning against", "has been able to portray through"];

#[test]
fn no_labels_overlap_and_everything_is_on_the_page() {
    let mut dice = Dice(5);
    for _ in 0..25 {
        let (nodes, mut builder) = (10 + dice.below(31), NetworkBuilder::new("random"));
        for node in 0..nodes {
            builder.node(&node.to_string(), Some(dice.pick(&NOUNS)));
            // Speech has hubs, and so loops and parallel edges on them.
            for _ in 0..1 + dice.below(4) / 3 {
                let other = if dice.below(2) == 0 { dice.below(3) } else { dice.below(nodes) };
                builder.edge(&node.to_string(), &other.to_string(), dice.pick(&RELATIONS));
            }
        }
        let network = builder.build().unwrap();
        let (layout, svg) = (network.layout_table().unwrap(), network.export(Format::Svg).unwrap());
        assert_eq!(svg, builder.build().unwrap().export(Format::Svg).unwrap());
        let page = roxmltree::Document::parse(&svg).unwrap();
        let [page_width, page_height] =
            ["width", "height"].map(|name| page.root_element().attribute(name).unwrap().parse::<f64>().unwrap());
        let [x, y, width, height] = ["x", "y", "width", "height"].map(|name| numbers(&layout, name));
        for a in 0..layout.rows() {
            assert!(
                x[a] > width[a] / 2.0
                    && x[a] + width[a] / 2.0 < page_width
                    && y[a] > height[a] / 2.0
                    && y[a] + height[a] / 2.0 < page_height
            );
            let is_apart = |b: usize| {
                2.0 * (x[a] - x[b]).abs() >= width[a] + width[b] || 2.0 * (y[a] - y[b]).abs() >= height[a] + height[b]
            };
            assert!((0..a).all(is_apart), "{svg}");
        }
    }
}

#[test]
fn components_have_their_own_colours_and_labels_stay_text() {
    let mut builder = NetworkBuilder::new("t");
    builder
        .node("a", Some("<script>\""))
        .node("b", None)
        .node("c", None)
        .edge("a", "b", "&amp;\u{1}")
        .edge("c", "c", "=SUM(A1)");
    let network = builder.build().unwrap();
    let svg = network.export(Format::Svg).unwrap();
    let page = roxmltree::Document::parse(&svg).unwrap();
    let labels: Vec<&str> =
        page.descendants().filter(|node| node.has_tag_name("text")).filter_map(|node| node.text()).collect();
    assert_eq!(labels, ["&amp;\u{fffd}", "=SUM(A1)", "<script>\"", "b", "c"]);
    let layout = network.layout_table().unwrap();
    let colours = texts(&layout, "colour");
    assert!(colours[0] == colours[1] && colours[1] != colours[2]);
    assert!(NetworkBuilder::new("empty").build().unwrap().export(Format::Svg).unwrap().ends_with("</svg>\n"));
}
