package alarm

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"aiflow/core/internal/channel"
	"aiflow/core/internal/config"
)

// addressFile is in a folder that is known without the config file, which may be the fault.
func addressFile(cfg *config.Config) string {
	if cfg.Path == "" || cfg.FallbackStateDir() == "" {
		return ""
	}
	sum := sha256.Sum256([]byte(cfg.Path))
	return filepath.Join(cfg.FallbackStateDir(), fmt.Sprintf("owner-chat-%x", sum[:8]))
}

// Remember keeps the owner's address, or that there is none, for a day when the config does not load.
func Remember(cfg *config.Config, owner channel.Address) {
	if path := addressFile(cfg); path != "" && Remembered(cfg) != owner {
		encoded, _ := json.Marshal(owner) // strings always marshal
		// On failure an alarm can still use the environment's address.
		_ = os.MkdirAll(filepath.Dir(path), 0o700)
		_ = os.WriteFile(path, encoded, 0o600)
	}
}

// Remembered returns the owner's address of the last config that loaded, if any.
func Remembered(cfg *config.Config) (owner channel.Address) {
	encoded, _ := os.ReadFile(addressFile(cfg))
	_ = json.Unmarshal(encoded, &owner) // none, if there is no file
	return owner
}
