fn main() -> std::process::ExitCode {
    gates::main()
}
