fn main() -> std::process::ExitCode {
    kaisetsu::run()
}
