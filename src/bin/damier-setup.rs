fn main() -> std::process::ExitCode {
    damier::tools::damier_setup()
}
