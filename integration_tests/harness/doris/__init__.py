"""What can be known of Doris without a server: what its SQL has, and stand-ins for its two ports."""
