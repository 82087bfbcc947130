package scope

import "context"

type parallelKey struct{}

// InParallel returns a context for work of which n pieces go on at once.
func InParallel(ctx context.Context, n int) context.Context {
	return context.WithValue(ctx, parallelKey{}, Parallel(ctx)*max(n, 1))
}

// Parallel says how many pieces of work like the context's go on at once.
func Parallel(ctx context.Context) int {
	n, _ := ctx.Value(parallelKey{}).(int)
	return max(n, 1)
}
