package cli

import "golang.org/x/sys/windows"

// prepareConsole has the console obey the escape sequences of colours and live progress, which it otherwise prints.
func prepareConsole() {
	for _, stream := range []windows.Handle{windows.Stdout, windows.Stderr} {
		var mode uint32
		if windows.GetConsoleMode(stream, &mode) == nil {
			// Every Windows that Go runs on has this mode.
			_ = windows.SetConsoleMode(stream, mode|windows.ENABLE_PROCESSED_OUTPUT|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING)
		}
	}
}
