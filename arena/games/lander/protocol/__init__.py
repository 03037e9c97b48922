"""The wire format, without sockets."""
