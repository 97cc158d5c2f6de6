void open_console() {}
