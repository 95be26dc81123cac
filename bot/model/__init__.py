"""The values that the store, the app and the cards share. Of Sixes, it imports only `rules`."""
