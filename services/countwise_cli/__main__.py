from countwise_cli.main import app

app(prog_name="countwise")
