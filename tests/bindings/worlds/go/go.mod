module world

go 1.19

require landwright v0.0.0

replace landwright => ../../../../resources/bindings/go
