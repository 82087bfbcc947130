// Aiflow runs LLM agent flows from the shell, on a schedule or from Telegram.
package main

import (
	"aiflow/core/app"
	"aiflow/flows"
)

func main() { app.Main(flows.All()...) }
