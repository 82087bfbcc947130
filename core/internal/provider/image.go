package provider

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"net/http"
	"slices"
	"strings"
)

// An Image goes with a user's message. The journal has its digest, and not its bytes.
type Image struct {
	MediaType string `json:"media_type"`
	Digest    string `json:"sha256"`
	encoded   string
}

// NewImage reports false for a format that not every provider takes.
func NewImage(data []byte) (Image, bool) {
	kind := http.DetectContentType(data)
	if !slices.Contains([]string{"image/jpeg", "image/png", "image/gif", "image/webp"}, kind) {
		return Image{}, false
	}
	return Image{MediaType: kind, Digest: fmt.Sprintf("%x", sha256.Sum256(data)), encoded: base64.StdEncoding.EncodeToString(data)}, true
}

func (i Image) dataURL() string { return "data:" + i.MediaType + ";base64," + i.encoded }

type imageSource struct {
	Type      string `json:"type"`
	MediaType string `json:"media_type"`
	Data      string `json:"data"`
}

// imageBlocks are a message's images as Anthropic's API and the claude program take them.
func imageBlocks(m Message) (blocks []block) {
	for _, image := range m.Images {
		blocks = append(blocks, block{Type: "image", Source: imageSource{"base64", image.MediaType, image.encoded}})
	}
	return blocks
}

// imageTokens is the most that a request's images count for. Servers scale a large one down first.
func imageTokens(model string, req Request) (tokens int) {
	each := 8000
	if strings.Contains(model, "gpt-4o-mini") {
		each = 50_000 // it counts 33 times as many as gpt-4o, to come to the same price
	}
	for _, m := range req.Messages {
		tokens += each * len(m.Images)
	}
	return tokens
}
