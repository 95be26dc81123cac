"""The Discord front end.

`dice`, `combat`, `characters` and `table` list the commands of each feature, and their imports lead to the
handlers. `ui` turns an interaction into a call to the app, and the reply into messages.
"""
