fn main() -> std::process::ExitCode {
    damier::tools::rr_render()
}
