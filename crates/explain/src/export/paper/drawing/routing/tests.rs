use super::*;

#[test]
fn an_edge_goes_round_a_node_in_its_way_and_crossing_costs_stand_apart() {
    let centres = [[0.0, 0.0], [100.0, 0.0], [200.0, 0.0], [0.0, 100.0], [100.0, 100.0]];
    let nodes = centres.map(|centre| Pill { centre, radius: 20.0, half_length: 0.0 });
    let curves = curves(&nodes, &[[0, 2], [0, 4], [3, 1], [3, 4], [4, 3]]);
    assert!(curves[0].points().all(|point| nodes[1].distance(point) > 10.0));
    let spots = label_spots(&curves);
    for (at, &spot) in spots.iter().enumerate() {
        assert!(spots[..at].iter().all(|&other| distance(spot, other) > 15.0), "{spots:?}");
    }
}
