package projects

import (
	"cmp"
	"crypto/aes"
	"crypto/cipher"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/crawlgauge/crawlgauge/internal/cluster"
	"github.com/crawlgauge/crawlgauge/internal/textfile"
)

// KeyVariable is the environment variable that may hold the key.
const KeyVariable = "CRAWLGAUGE_SECRET_KEY"

// minKeyLength keeps out a word that could be guessed: the key is hashed, not stretched.
const minKeyLength = 32

func lostKey() error {
	return failure(ErrRefused, "the stored passwords, cookies and headers cannot be read, because the key that encrypted them is missing or has changed; "+
		"restore secret.key in the config folder or %s, or enter them again", KeyVariable)
}

// encrypt returns a box that opens only with the key and the same binding.
func (m *Manager) encrypt(secrets []string, binding []byte) ([]byte, error) {
	aead, err := m.cipher(true)
	if err == nil && m.cluster != nil {
		err = m.checkKeyShared()
	}
	if err != nil {
		return nil, err
	}
	plain, err := json.Marshal(secrets)
	return aead.Seal(nil, nil, plain, binding), err
}

func (m *Manager) decrypt(box, binding []byte) (secrets []string, err error) {
	aead, err := m.cipher(false)
	if err != nil {
		return nil, err
	}
	if plain, err := aead.Open(nil, nil, box, binding); err != nil || json.Unmarshal(plain, &secrets) != nil {
		return nil, lostKey()
	}
	return secrets, nil
}

// key returns the key, or "" if there is none. With create, a key file is made if there is none.
func (m *Manager) key(create bool) (string, error) {
	key := m.options.Key
	if key == "" {
		data, err := os.ReadFile(m.options.KeyFile)
		if errors.Is(err, fs.ErrNotExist) {
			if !create {
				return "", nil
			}
			// A key of this machine's own would lock the workers out.
			if m.cluster != nil {
				return "", failure(ErrRefused, "passwords, cookies and headers are stored encrypted, and there is no key; %s", shareKey())
			}
			data, err = createKey(m.options.KeyFile)
		}
		if err != nil {
			m.report(err)
			return "", failure(ErrRefused, "the key for passwords, cookies and headers cannot be read or made; check the permissions of the config folder, or set %s", KeyVariable)
		}
		key = string(data)
	}
	if key = textfile.Trim(key); len(key) < minKeyLength {
		return "", failure(ErrRefused, "the key in %s or secret.key is too short; give it at least %d random characters", KeyVariable, minKeyLength)
	}
	return key, nil
}

func shareKey() string {
	return fmt.Sprintf("set %s to the same %d or more random characters on every machine", KeyVariable, minKeyLength)
}

// checkKeyShared fails if a machine of the cluster could not read what this one encrypts.
func (m *Manager) checkKeyShared() error {
	key, err := m.keyPrint()
	if err != nil {
		return err
	}
	return explainKey(cluster.CheckKey(m.life, m.Catalog.Queries, key))
}

// explainKey adds the next step to a cluster's refusal of this machine's key.
func explainKey(err error) error {
	if _, ok := errors.AsType[*cluster.KeyError](err); ok {
		return failure(ErrRefused, "%v; %s", err, shareKey())
	}
	return err
}

// keyPrint returns what tells one key from another and gives none away, or "" for no key.
func (m *Manager) keyPrint() (string, error) {
	key, err := m.key(false)
	if key == "" {
		return "", err
	}
	sum := sha256.Sum256([]byte("fingerprint " + key))
	return hex.EncodeToString(sum[:4]), nil
}

// cipher returns AES-256-GCM under the key.
func (m *Manager) cipher(create bool) (cipher.AEAD, error) {
	key, err := m.key(create)
	if key == "" {
		return nil, cmp.Or(err, lostKey())
	}
	sum := sha256.Sum256([]byte(key))
	block, err := aes.NewCipher(sum[:])
	if err != nil {
		return nil, err
	}
	return cipher.NewGCMWithRandomNonce(block)
}

// createKey makes a key file that only its owner can read, whole or not at all, and returns its contents.
// Of two processes that make it at once, both get the first one's.
func createKey(path string) ([]byte, error) {
	if path == "" {
		return nil, errors.New("there is no place for a key")
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, err
	}
	draft, err := os.CreateTemp(filepath.Dir(path), "key-*")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.Remove(draft.Name()) }()
	_, err = fmt.Fprintln(draft, rand.Text()+rand.Text())
	if err = errors.Join(err, draft.Sync(), draft.Close()); err != nil {
		return nil, err
	}
	if err := os.Link(draft.Name(), path); err != nil && !errors.Is(err, fs.ErrExist) {
		return nil, err
	}
	return os.ReadFile(path)
}
