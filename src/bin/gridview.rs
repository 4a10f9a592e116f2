fn main() -> std::process::ExitCode {
    damier::tools::gridview()
}
