from tranque.app.commands.cli import main

main()
