"""The plugins that come with cardscore. They use only what any other plugin can use."""
