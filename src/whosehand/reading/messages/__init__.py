"""Mail and chats: files that hold messages, and name the writer of each."""
