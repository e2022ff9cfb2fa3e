# What a route's `use` can name.
highway: {width: 8, max_slope: 6, max_cut: 10, bridges: {max_span: 150}}
lane: {width: 4, max_slope: 11, max_cut: 5, bridges: {max_span: 50}}
footpath: {width: 1.5, max_slope: 20, max_cut: 3, bridges: {max_span: 30}}
