module landwright

go 1.19
