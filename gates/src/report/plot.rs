//! The geometry of a line plot. A template draws it.

use serde::Serialize;

/// Of the area inside the axes, in the units of the drawing.
const WIDTH: f64 = 400.0;
const HEIGHT: f64 = 170.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Scale {
    /// From zero.
    Linear,
    /// The same, with whole numbers at the ticks.
    Counts,
    /// From one.
    Logarithmic,
}

#[derive(Serialize)]
pub(super) struct Plot {
    title: &'static str,
    x_label: &'static str,
    width: f64,
    height: f64,
    x_ticks: Vec<Mark>,
    y_ticks: Vec<Mark>,
    /// Level lines.
    limits: Vec<Mark>,
    series: Vec<Series>,
}

#[derive(Serialize)]
struct Mark {
    at: f64,
    label: String,
}

#[derive(Serialize)]
struct Series {
    name: &'static str,
    points: Vec<(f64, f64)>,
    /// Its least and greatest value, for those who cannot see the plot.
    range: String,
}

struct Axis {
    scale: Scale,
    /// The last is at the end of the axis.
    ticks: Vec<f64>,
}

impl Plot {
    /// `None` if there is no point.
    pub(super) fn new(
        title: &'static str,
        (x_label, x_scale): (&'static str, Scale),
        y_scale: Scale,
        series: &[(&'static str, Vec<(f64, f64)>)],
        limits: &[(&str, f64)],
    ) -> Option<Self> {
        let points = || series.iter().flat_map(|it| &it.1);
        let x = Axis::new(x_scale, points().map(|it| it.0).reduce(f64::max)?);
        let heights = points().map(|it| it.1).chain(limits.iter().map(|it| it.1));
        let y = Axis::new(y_scale, heights.reduce(f64::max)?);
        let across = |value| tenths(WIDTH * x.share(value));
        let down = |value| tenths(HEIGHT * (1.0 - y.share(value)));
        let mark = |at, value| Mark { at, label: short(value) };
        let limit = |&(name, value): &(&str, f64)| Mark {
            at: down(value),
            label: format!("{name} at most {}", short(value)),
        };
        let line = |(name, points): &(&'static str, Vec<(f64, f64)>)| {
            let [least, most] = [f64::min, f64::max]
                .map(|pick| short(points.iter().map(|it| it.1).reduce(pick).unwrap_or(0.0)));
            Series {
                name,
                points: points.iter().map(|&(x, y)| (across(x), down(y))).collect(),
                range: if least == most { most } else { format!("{least} to {most}") },
            }
        };
        Some(Self {
            title,
            x_label,
            width: WIDTH,
            height: HEIGHT,
            x_ticks: x.ticks.iter().map(|&it| mark(across(it), it)).collect(),
            y_ticks: y.ticks.iter().map(|&it| mark(down(it), it)).collect(),
            limits: limits.iter().map(limit).collect(),
            series: series.iter().map(line).collect(),
        })
    }
}

impl Axis {
    fn new(scale: Scale, greatest: f64) -> Self {
        // The bounds keep the ticks few and finite, whatever the evidence holds.
        let greatest = greatest.clamp(if scale == Scale::Linear { 0.01 } else { 1.0 }, 1e15);
        let ticks = if scale == Scale::Logarithmic {
            (0..=greatest.log10().ceil().max(1.0) as i32).map(|it| 10f64.powi(it)).collect()
        } else {
            let least = if scale == Scale::Counts { 0 } else { -3 };
            let steps = (least..).flat_map(|it| [1.0, 2.0, 5.0].map(|m| m * 10f64.powi(it)));
            let step = steps.into_iter().find(|step| greatest <= 6.0 * step).unwrap_or(greatest);
            (0..=(greatest / step).ceil() as i32).map(|it| f64::from(it) * step).collect()
        };
        Self { scale, ticks }
    }

    /// How far along the axis a value is, from 0 to 1.
    fn share(&self, value: f64) -> f64 {
        let end = self.ticks[self.ticks.len() - 1];
        match self.scale {
            Scale::Logarithmic => value.clamp(1.0, end).log10() / end.log10(),
            _ => value.clamp(0.0, end) / end,
        }
    }
}

fn tenths(value: f64) -> f64 {
    (value * 10.0).round() / 10.0
}

/// With at most three decimals, and none from a hundred on.
fn short(value: f64) -> String {
    let unit = if value < 100.0 { 1000.0 } else { 1.0 };
    ((value * unit).round() / unit).to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(marks: &[Mark]) -> String {
        Vec::from_iter(marks.iter().map(|it| it.label.as_str())).join(" ")
    }

    #[test]
    fn the_axes_reach_every_point_and_every_limit() {
        let (x, series) =
            (("", Scale::Logarithmic), [("", vec![(1.0, 0.0), (10.0, 0.6), (70.0, 0.3)])]);
        let plot = Plot::new("", x, Scale::Linear, &series, &[("it", 1.1)]).unwrap();
        assert_eq!(labels(&plot.x_ticks), "1 10 100");
        assert_eq!(labels(&plot.y_ticks), "0 0.2 0.4 0.6 0.8 1 1.2");
        assert_eq!(plot.series[0].points[..2], [(0.0, HEIGHT), (WIDTH / 2.0, HEIGHT / 2.0)]);
        assert_eq!((plot.limits[0].at, plot.series[0].range.as_str()), (14.2, "0 to 0.6"));
    }

    #[test]
    fn one_point_at_zero_is_a_plot_and_no_point_is_none() {
        let plot = |points| Plot::new("", ("", Scale::Counts), Scale::Counts, &[("", points)], &[]);
        assert_eq!(plot(vec![(1.0, 0.0)]).unwrap().series[0].points, [(WIDTH, HEIGHT)]);
        assert!(plot(Vec::new()).is_none());
    }
}
