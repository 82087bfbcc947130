// Package tracing reports runs as OpenTelemetry traces, in the GenAI conventions.
//
// The open span travels in the context. With tracing off there is none, and
// every method of a nil *Span does nothing.
//
// It writes OTLP itself. The stock exporter links gRPC, which costs megabytes at
// every start whether or not tracing is on. The SDK reads the process's own
// environment, tells only a global handler of its failures, and bounds its
// queue by count and not by size.
//
// # Spans
//
//	invoke_workflow research
//	└─ invoke_agent research-scout
//	   ├─ chat gpt-4.1-mini
//	   ├─ execute_tool search
//	   └─ chat gpt-4.1-mini
//
// Every span has gen_ai.operation.name and aiflow.run.id.
//
//   - invoke_workflow stands for a run, or a flow that another calls. It has
//     gen_ai.workflow.name, and on a run aiflow.run.origin, .status, .tokens and .cost.
//   - invoke_agent stands for an agent's task, and has gen_ai.agent.name.
//   - chat and embeddings stand for one request, so a retry or a fallback has its own. They
//     have gen_ai.provider.name, .request.model, .response.finish_reasons,
//     .usage.input_tokens, .usage.output_tokens, .usage.cache_read.input_tokens and
//     .usage.cost.
//   - execute_tool stands for a tool call, and has gen_ai.tool.name and
//     gen_ai.tool.call.id.
//
// A run that waits or is resumed stays one trace. Its later parts are children of the
// first, and a call that is read back from the journal is not reported again. Commands that
// take no run slot, such as "feeds list", have no trace.
//
// An error's text may repeat a prompt, so by default a failed span has only error.type, and
// a refused request its HTTP status. When content is captured, each text is cut at 8 KiB,
// and a prompt keeps its newest 64 KiB.
//
// # Export
//
// The protocol is http/protobuf; a PROTOCOL variable of grpc or http/json is a config
// error. No metrics or logs go over OTLP.
//
// Spans queue in memory, up to 4 MiB for each destination, and beyond that the oldest are
// lost. So are those that are open or queued when the process is killed. A batch is tried
// three times. A command from the shell waits up to two seconds for its spans, after it has
// printed and sent its result.
//
// Langfuse and LangSmith are tested against a stand-in that checks their paths, headers and
// attributes, and not against the services.
package tracing
