from tranque.app.cli import main

main()
