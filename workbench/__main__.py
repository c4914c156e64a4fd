"""The `workbench` command."""


def main() -> None:
    from workbench.cli.main import run

    run()


if __name__ == "__main__":
    main()
