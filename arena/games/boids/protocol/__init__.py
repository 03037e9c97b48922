"""The wire formats, without sockets."""
